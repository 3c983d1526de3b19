"""Paints the rooms of the barrow, and their normal maps."""

import math
from collections.abc import Sequence
from random import Random

from canvas import Canvas
from lights.masonry import ROCK, courses, lay, ring_block
from lights.relief import Relief, normal_map
from palette import GOLD, NIGHT, RED, SHADOW, STONE, WATER, Color, ramp
from survivors.magic import dimmed

from .landmarks import cells
from .pixels import TILE, Point, Spot, blend, both_halves, drawn, oval, recolored, rimmed, stamp
from .plans import Thing
from .scenery import PIECES

FLAT = (128, 128, 255)
HEM = (RED[0], GOLD[2], RED[1], GOLD[1])  # of a carpet
BANNER = ("3444444443 " + ".MRppppRM. " * 3 + ".MRppYpRM. .MRpYzpRM. .MRYzzYRM. .MRYzZYRM. .MRpYYpRM. "
          + ".MRppppRM. " * 3 + ".MYYYYYYM. .MRRppRRM. .MRR..RRM. .MR....RM. .M......M.")
NICHE = both_halves("...vvvv .vvusss vussskk vuskkkk vskkkww vskkwww vskkwkw vskkxww vskkkxt xxxxxxx ttttttt")
RUNES = ("..c.. .cBc. c.B.c ..B.. .B.B. B...B", "cBc.. B..c. BcB.. B.B.. B..B. B...B",
         "c...c .B.B. ..c.. .B.B. BBcBB")
ROOTS = "lLElLlElL .lE.LlE.l .l..lL..E .E..l.... .lL.lE... ..l..l... ..E.Ll... ....l.... ....E...."
LITTER = (".xxx. xsxsv xxxvv .vtv. .___.", "x.....x .xxvvv. v_____v", "..xv... .xvut.v vuutt_t .____..",
          "s.... .s... .ss.. ...ss ...s. ..s..", ".3..... 2332... ..u..32 .._..u.",
          "..lL.l.. .lLllEl. lEl.lE.. .E..E...",
          "v... _.xv ..ut ..__", "...ss.. sss..s. ......s")
WEB = "xvxvvxvvxv vv..v..v.. x.v.v.v... v..vvv.... vvvvv..... x..v.v.... v.v....... vv........ x........."

Swatch = tuple[Canvas, Canvas]  # the colours and the normals


def swatch(relief: Relief, tints: str) -> Swatch:
    """In other colours than those of the cloister, whose masons laid it."""
    dark, middle, light = ramp(tints)
    colors = dimmed((dark, middle), 7)[:-1] + dimmed((middle, light), len(ROCK) - 6)
    return recolored(relief, dict(zip(ROCK, colors))), normal_map(relief)


def blocks(rng: Random, size: Point, height: int, widths: Point, tone: float,
           upright: bool = False) -> Relief:
    relief, joints = Relief(*size, wraps=True), courses(rng, size, height, widths)
    lay(relief, lambda x, y: joints[x, y], rng, tone)
    relief.upright = set(relief.points() if upright else ())
    return relief


class Masonry:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.floor = swatch(blocks(rng, (128, 64), 16, (13, 24), 0.55), "23283a 5f6f7d a9b8b4")
        self.face = swatch(blocks(rng, (128, 32), 8, (11, 19), 0.58, True), "2a1f35 7a6677 cbb5a6")
        self.coping = swatch(blocks(rng, (64, 64), 8, (7, 12), 0.8), "2a1f35 7a6677 cbb5a6")
        self.dimmer: dict[tuple[Color, int], Color] = {}

    def dim(self, color: Color, quarters: int) -> Color:
        if (color, quarters) not in self.dimmer:
            self.dimmer[color, quarters] = blend(color, NIGHT[0], quarters / 4)
        return self.dimmer[color, quarters]

    def mosaic(self, width: int, height: int) -> Swatch:
        """Rings of paving in an oval, with a gilded star."""
        relief, squash = Relief(width, height), width / height

        def reach(x: int, y: int) -> Spot:
            return x + 0.5 - width / 2, (y + 0.5 - height / 2) * squash

        step = width / 2 / round(width / 27)
        lay(relief, lambda x, y: ring_block(*reach(x, y), 0, step, 17) if math.hypot(*reach(x, y)) < width / 2
            else None, self.rng, 0.62)
        colors, normals = swatch(relief, "343449 666678 94909a")
        for (x, y), color in colors.pixels.items():
            u, v = reach(x, y)
            out = math.hypot(u, v) / (width / 2)
            rays = 0.22 + 0.4 * abs(math.atan2(v, u) * 4 / math.pi % 1 * 2 - 1) ** 2
            if out < rays or out > 1 - 2 * step / width:
                colors.pixels[x, y] = blend(color, GOLD[2] if out < rays else WATER[1], 0.45)
        return colors, normals

    def cell(self, kinds: Sequence[str], column: int, row: int, picture: Swatch) -> None:
        def kind_at(dx: int, dy: int) -> str:
            return kinds[max(0, min(len(kinds) - 1, row + dy))][max(0, min(len(kinds[0]) - 1, column + dx))]

        kind = kind_at(0, 0)
        others = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if kind_at(dx, dy) != kind]
        walls = [(dx, dy) for dx, dy in others if kind_at(dx, dy) in "#%" and dy < 1]
        colors, normals = {"#": self.coping, "%": self.face}.get(kind, self.floor)
        upper = kind_at(0, 1) == "%"
        for v in range(TILE):
            for u in range(TILE):
                x, y = column * TILE + u, row * TILE + v
                at = x % colors.width, (v + TILE * (not upper) if kind == "%" else y % colors.height)
                color, normal, dark = colors.pixels[at], normals.pixels[at], 0
                edge = distance(u, v, others) if kind in "#r~" else TILE
                if kind == "#":
                    dark = 0 if 0 < edge < 7 else 3
                    color, normal = (color, normal) if edge < 8 else (self.dim(color, 2), FLAT)
                elif kind == "%":
                    dark = 2 if at[1] < 2 or at[1] == 31 else int(at[1] < 4 or at[1] > 27)
                elif kind == "~":
                    color, normal = self.pool(x, y, v if kind_at(0, -1) != "~" else TILE, edge)
                elif kind == "r":
                    weave = (abs(x % 16 - 7.5) + abs(y % 16 - 7.5)) // 1 in (2, 6)
                    color, normal = HEM[edge] if edge < len(HEM) else RED[1 + weave], FLAT
                elif kind == "S":
                    color, normal = STONE[(4, 3, 3, 3, 3, 2, 1, 1)[v % 8]], FLAT
                if kind in ".o":
                    doorway = min(x, len(kinds[0]) * TILE - 1 - x, y - 16, (len(kinds) * TILE - y) * 2)
                    dark = max(0, 4 - max(0, doorway) // 8, int(distance(u, v, walls) < 4))
                picture[0].pixels[x, y] = self.dim(color, dark) if dark else color
                picture[1].pixels[x, y] = normal

    def pool(self, x: int, y: int, below_bank: int, edge: int) -> tuple[Color, Color]:
        if edge < 2:
            return STONE[3 - edge * 2], FLAT
        if below_bank < 9:
            at = x % 128, below_bank + 7
            return self.dim(self.face[0].pixels[at], 2), self.face[1].pixels[at]
        swell = math.sin(y * math.tau / 8 + 1.6 * math.sin(x * math.tau / 32 + y // 8 % 2 * 3))
        crest = swell > 0.93 and (x + y // 8 % 2 * 9) % 16 < 9
        color = WATER[2 if crest or below_bank == 9 else int(edge > 3 and below_bank > 12)]
        return color, (128, 128 + 32 * round(swell), 251 if round(swell) else 255)

    def room(self, rows: Sequence[str]) -> Swatch:
        kinds = with_faces(rows)
        size = len(rows[0]) * TILE, len(rows) * TILE
        picture = Canvas(*size), Canvas(*size)
        for row, line in enumerate(kinds):
            for column in range(len(line)):
                self.cell(kinds, column, row, picture)
        if inlaid := list(cells(rows, "o")):
            (left, top), (right, bottom) = inlaid[0], inlaid[-1]
            mosaic = self.mosaic((right + 1 - left) * TILE, (bottom + 1 - top) * TILE)
            for canvas, part in zip(picture, mosaic):
                canvas.paste(part, left * TILE, top * TILE)
        return picture


def distance(u: int, v: int, neighbours: Sequence[Point]) -> int:
    """From a pixel of a cell to the nearest of some of the cells around it."""
    if not neighbours:
        return TILE
    across, down = (0, TILE - 1 - u, u), (0, TILE - 1 - v, v)
    return min([max(across[dx], down[dy]) for dx, dy in neighbours])


def with_faces(rows: Sequence[str]) -> list[str]:
    """Marks with % the two rows of a wall that stand above open ground."""
    return ["".join("%" if mark == "#" and any(below[x] != "#" for below in rows[y + 1:y + 3]) else mark
                    for x, mark in enumerate(row)) for y, row in enumerate(rows)]


def decor(rng: Random, rows: Sequence[str], things: Sequence[Thing]) -> Canvas:
    """What hangs on the walls and lies on the floor."""
    canvas, kinds = Canvas(len(rows[0]) * TILE, len(rows) * TILE), with_faces(rows)
    for thing in things:
        if (piece := PIECES.get(thing.kind)) and piece.footprint[0]:
            oval(canvas, (thing.x + 0.5) * TILE, (thing.y + 0.5) * TILE + piece.foot - 2, 11, 5, SHADOW)
    for column, row in cells(kinds, "%"):
        left, top, from_middle = column * TILE, row * TILE, int(abs(column - (len(rows[0]) - 1) / 2))
        if kinds[row + 1][column] != "%":
            continue
        if from_middle % 6 == 2:
            canvas.paste(rimmed(drawn(BANNER)), left + 2, top + 4)
        elif from_middle % 6 == 5:
            stamp(canvas, NICHE, left + 1, top + 10)
        elif rng.random() < 0.5:
            stamp(canvas, *rng.choice(((ROOTS, left + 3, top), (rng.choice(RUNES), left + 5, top + 17))))
    for column, row in cells(kinds, "."):
        if kinds[row - 1][column] == "%" and kinds[row][column - 1] in "#%":
            stamp(canvas, WEB, column * TILE, row * TILE)
        elif 2 < row < len(rows) - 1 and 1 < column < len(rows[0]) - 2 and rng.random() < 0.11:
            stamp(canvas, rng.choice(LITTER), column * TILE + rng.randint(0, 8),
                  row * TILE + rng.randint(0, 9))
    return canvas
