"""What lies on the island's ground: small growth, and the works of its people."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from canvas import Canvas, shade
from palette import LEAF, NIGHT, PINE, RIVER, SOIL, STONE, WOOD, Ramp

from .effects import waterfall
from .pixels import OUTLINE, TILE, Point, drawn, rimmed, stamp
from .trees import crown
from .warden import stone

# A plus is a step brighter than the ground, and a minus a step darker.
TUFTS = ("+...+ -+.+- .-+-. ..-..", ".+.. .-.+ +-.- -...", "+.+ -.-", "..+.. +.-.+ -.-.-")
MARKS = {
    "grass": (2.2, TUFTS), "moor": (2.2, TUFTS), "sand": (1.2, ("-", "+ -", "-..-", "++. .--")),
    "dirt": (2.5, ("+ -", "++ --", "-", "--")), "sea": (0.7, (".+++. +...+", "++++", "++...+++ ..+++...")),
}
FLOWER = ".11.. 1122. 12Y3. .33.. g.E.L .LEl."
BLOOMS = [FLOWER.translate(str.maketrans("123", petals))
          for petals in ("wwx", "PpR", "CcB", "ZzY", "IVQ")]
TALL_GRASS = ("..G...g.. g.g.G.L.g L.LgL.L.L .LlLlLlL. .lElElEl.", ".g..G.. .L.gL.g gL.LlgL .lLlLl. ..ElE..")
TOADSTOOLS = ".pwp.... pppRw... RwRRM.pw ..w..pRR .Ex...x."
MARRAM = ("G...G..g .g.g..L. .LgL.gL. ..LlLl.. .4llll4.", "..G... g.g..G .LL.g. .lLLl. .4ll4.")
FINDS = {
    "grass": (0.2, (".w. wYw .w.", "z... ...z .z..", ".xv. xvuu .EE.", TOADSTOOLS, *TALL_GRASS * 4)),
    "moor": (0.4, ("Q.V q.Q e.q", ".xv. xvuu .tt.", "z.Y Yly .E.")),
    "sand": (0.22, ("..o.. ooOoo .ofo. .f.f.", ".xv. xvut .44.", ".ww. wPwP .P4.", "xv..v ut.4.", *MARRAM)),
}
HEATHER = ("..V..Q.. .VQ.VqV. VQqVQJq. QqJqqJeq .JeJeeJ.", ".V.Q. VQ.qV Qq.Jq .JeJ.")
DRIFTS = {"grass": TALL_GRASS, "moor": HEATHER, "sand": MARRAM}
REEDS = "..2.... ..2..2. g.L..2. L.L.gL. .LLgLl. .lLlLl. ..ElE.."
LILY = ".gggL. gGgL.. LgLLLl .lLll."
FENCE = """
    .......54....... .......43....... 5555555435555555 3333333433333333 .......43.......
    .......43....... 4444444434444444 2222222322222222 .......32....... .......32.......
"""
CABBAGE = "..gGg.. .gGGgL. LgGgLgl lLgLLlE .ElllE."
PUMPKIN = "...lL.. .oOloo. oOfOofr oofoofr .frfrr."


def cells(rows: Sequence[str], marks: str) -> Iterator[Point]:
    return ((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks)


def scatter(canvas: Canvas, rows: Sequence[str], grounds: Mapping[str, Ramp]) -> None:
    """Tufts, pebbles, ripples and flowers, each on the ground that suits it."""
    kinds = {color: kind for kind, colors in grounds.items() for color in colors}
    for column, row in cells(rows, ".f,:h^~T-"):
        mark = rows[row][column]
        # The open sea repeats, so that it needs few tiles.
        rng = Random(column % 6 * 1000 + row % 6 if mark == "~" else column * 1000 + row)
        for attempt in range(6):
            x, y = column * TILE + rng.randrange(TILE), row * TILE + rng.randrange(TILE)
            kind = kinds.get(canvas.pixels[x, y])
            if kind is None or kinds.get(canvas.pixels.get((x + 4, y + 3), NIGHT[0])) != kind:
                continue
            colors, (count, marks), (chance, finds) = grounds[kind], MARKS[kind], FINDS.get(kind, (0, ()))
            # Tall growth comes in drifts.
            drift = math.sin(x / 37 + 2 * math.sin(y / 53)) * math.sin(y / 29 + x / 71) > 0.62
            if drift and kind in DRIFTS and mark != "f" and attempt < (2 if kind == "sand" else 5):
                stamp(canvas, rng.choice(DRIFTS[kind]), x - 2, y - 1)
            elif mark == "f" and attempt > 1:
                stamp(canvas, BLOOMS[(column // 4 + row // 5 + (attempt == 5)) % len(BLOOMS)], x - 1, y - 1)
            elif attempt == 5 and rng.random() < chance:
                stamp(canvas, rng.choice(finds), x, y)
            elif attempt + rng.random() < count:
                level = colors.index(canvas.pixels[x, y])
                for dy, line in enumerate(rng.choice(marks).split()):
                    for dx, sign in enumerate(line):
                        if sign != ".":
                            step = level + (1 if sign == "+" else -1)
                            canvas.put(x + dx, y + dy, colors[max(0, min(len(colors) - 1, step))])


def water_plants(canvas: Canvas, rows: Sequence[str]) -> None:
    for column, row in cells(rows, "~"):
        rng = Random(column * 1000 + row)
        beside = rows[row][max(0, column - 1):column + 2] + rows[(row + 1) % len(rows)][column]
        x, y = column * TILE + rng.randint(2, 8), row * TILE + rng.randint(2, 8)
        if "." in beside and rng.random() < 0.55 and canvas.pixels[x, y] in RIVER:
            stamp(canvas, rng.choice((REEDS, LILY, REEDS, LILY.replace("gGgL", "gwPL"))), x, y)


def undergrowth(canvas: Canvas, rows: Sequence[str]) -> None:
    """Shrubs fill the forest, so that its edge is seen to be a wall."""
    lobes = [(13, 9, 6.5), (8, 13, 5.5), (18, 13, 5.5)]
    shrubs = [crown(Random(n), 26, 22, (PINE, LEAF)[n % 2], lobes[n // 6:]) for n in range(9)]
    for column, row in cells(rows, "T"):
        rng = Random(column * 1000 + row)
        if any(line[column - 1:column + 2] != "TTT" for line in rows[row - 1:row + 2]):
            canvas.paste(rng.choice(shrubs), column * TILE - rng.randint(3, 7),
                         row * TILE - rng.randint(3, 6))


def deck(canvas: Canvas, rows: Sequence[str], column: int, row: int) -> None:
    """Planks lie across the way, between beams with posts."""
    left, top = column * TILE, row * TILE
    eastward = "===" in rows[row][column - 2:column + 3]
    for x, y in Canvas(TILE, TILE).points():
        along, across = (left + x, top + y) if eastward else (top + y, left + x)
        level = 0.68 + Random(along // 4).uniform(-0.14, 0.14) - 0.4 * (along % 4 == 3)
        level -= 0.2 * ((across + along // 4 * 7) % 19 == 0)
        canvas.put(left + x, top + y, shade(WOOD, level, x, y, 0))
    post = rimmed(drawn("554 443 332 332 332 221"))
    if rows[row + 1][column] != "=":
        for down, color in enumerate((WOOD[2], WOOD[1], OUTLINE, RIVER[1], RIVER[1], RIVER[2])):
            for x in range(left, left + TILE):
                if down < 3 or canvas.pixels[x, top + TILE + down] in RIVER:
                    canvas.put(x, top + TILE + down, color)
    for step in (-1, 1):
        if eastward and rows[row + step][column] != "=":
            y = top + 5 + 9 * step
            stamp(canvas, " ".join(letter * TILE for letter in "0542"), left, y)
            canvas.paste(post, left + 5, y - 2)
        elif not eastward and rows[row][column + step] != "=":
            canvas.box(left + (TILE - 1) * (step > 0), top, 1, TILE, WOOD[1])
            canvas.paste(post, left + 5 + 7 * step + (step > 0), top + 8)


def steps(canvas: Canvas, rows: Sequence[str], column: int, row: int) -> None:
    left, top = column * TILE, row * TILE
    for y in range(-4 * (rows[row - 1][column] != "S"), TILE):
        for x in range(left, left + TILE):
            tread, down = divmod(top + y, 6)
            level = (0.85, 0.68, 0.68, 0.8, 0.4, 0.22)[down] - 0.25 * ((x + tread * 11) % 19 == 0)
            canvas.put(x, top + y, shade(STONE, level, x, y, 0))
    for step in (-1, 1):
        if rows[row][column + step] != "S":
            canvas.paste(stone("1,0 5,0 6,2 6,17 0,17 0,2", row, 3), left + 4 + 10 * step, top - 3)


def barrow_mouth(canvas: Canvas, left: int, top: int) -> None:
    """Two uprights and a capstone, about a doorway two cells wide."""
    for y in range(-22, TILE):
        canvas.box(left, top + y, 2 * TILE, 1, STONE[(y > 6) + (y > 11)] if y > 0 and y % 5 < 3 else NIGHT[0])
    for x in (-12, 29):
        canvas.paste(stone("1,0 12,0 13,36 11,39 1,39 0,36", x), left + x, top - 22)
        stamp(canvas, ".c. cBc .B. ... c.c .B. B.B ... .c. .Bc .B.", left + x + 6, top - 9)
    canvas.paste(stone("5,2 30,0 58,2 64,8 62,16 2,16 0,8", 5, 6), left - 17, top - 34)
    stamp(canvas, "......c...... .....cC...... B.B.cCCc..B.B .c..cCCCc..c. B.B..BcB..B.B", left + 10,
          top - 26)


def add_landmarks(canvas: Canvas, rows: Sequence[str]) -> None:
    water_plants(canvas, rows)
    undergrowth(canvas, rows)
    for column, row in cells(rows, "v"):
        left, top = column * TILE, row * TILE
        for x, y in Canvas(TILE, TILE).points():
            canvas.put(left + x, top + y, SOIL[(3, 4, 3, 3, 3, 2, 2, 2)[(y + (x % 7 == 0)) % 8]])
        for x, y in ((0, 0), (8, 0), (0, 8), (8, 8)):
            if (column * 3 + row + x + y // 8) % 7:
                stamp(canvas, (CABBAGE, PUMPKIN, REEDS.replace("2", "Y"))[row % 3], left + x, top + y)
    fence = rimmed(drawn(FENCE))
    for column, row in cells(rows, "-"):
        canvas.paste(fence, column * TILE - 1, row * TILE + 1)
    column, row = next(cells(rows, "|"))
    canvas.paste(waterfall(0), column * TILE - 4, row * TILE - 12)
    for column, row in cells(rows, "="):
        deck(canvas, rows, column, row)
    for column, row in cells(rows, "S"):
        steps(canvas, rows, column, row)
    column, row = next(cells(rows, "D"))
    barrow_mouth(canvas, column * TILE, row * TILE)
