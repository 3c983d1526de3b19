"""Paints the ground of the island from its plan."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from canvas import Canvas, shade
from palette import MEADOW, RIVER, SOIL, Color, ramp

from .landmarks import add_landmarks, scatter
from .pixels import TILE, Point, within
from .plans import Thing
from .scenery import PIECES
from .terrain import PERIOD, ripple, share, smooth, stones

SAND = ramp("a98661 c9a574 e3c48c efd6a0 f8e6b8")
DIRT = ramp("6e4a38 96693f b0834e c2985e d6b274")
MOOR = ramp("2f4a3c 44603f 5b7544 728848 8a9a50 a5ac5c c4c273 dcd48a")
CLIFF = ramp("232038 38324f 514862 6d6075 8c7c88 b09d9c d4c0b0")
PAVING = ramp("5a5562 7f7985 968f96 aca4a4 c8bfb6")
GROUNDS = {"grass": MEADOW, "moor": MOOR, "sand": SAND[2:], "dirt": DIRT, "sea": RIVER[:5]}
LAND = ".f,:ovhSDT#^-"


class Ground:
    def __init__(self, rows: Sequence[str]) -> None:
        self.rows, rng = rows, Random(1)
        self.canvas = Canvas(len(rows[0]) * TILE, len(rows) * TILE)
        self.broad, self.fine = ripple(rng, 12), ripple(rng, 4)
        # Each column of a blade shifts an edge by the same amount, which makes turf look combed.
        self.blades = [[(x % 2 - 0.5) * 0.9 + Random(x * 99 + (y + x * 2) // 4).uniform(-0.55, 0.55)
                        for x in range(PERIOD)] for y in range(PERIOD)]
        self.patches = smooth([[rng.uniform(-1, 1) for _ in range(len(rows[0]) // 2 + 1)]
                               for _ in range(len(rows) // 2 + 1)], 2 * TILE)
        self.water: set[Point] = set()

    def around(self, marks: str) -> Iterator[Point]:
        """The pixels in and beside the cells that have one of the marks, row by row."""
        for row in range(len(self.rows)):
            near = self.rows[max(0, row - 1):row + 2]
            columns = [column for column in range(len(self.rows[0]))
                       if any(mark in marks for line in near for mark in line[max(0, column - 1):column + 2])]
            xs = [column * TILE + x for column in columns for x in range(TILE)]
            yield from ((x, y) for y in range(row * TILE, (row + 1) * TILE) for x in xs)

    def depths(self) -> list[list[float]]:
        """How many cells it is to the land, up to 4."""
        land = {(x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark in LAND}
        steps = sorted((math.hypot(dx, dy), dx, dy) for dx in range(-4, 5) for dy in range(-4, 5))
        return smooth([[next((min(far, 4) for far, dx, dy in steps if (x + dx, y + dy) in land), 4)
                        for x in range(len(row))] for y, row in enumerate(self.rows)])

    def lay_soil(self) -> None:
        """The sea, the sand and the turf, with the paths that are worn in it."""
        # Planks lie on whatever is beside them.
        rows = [row.replace(",==,", ",,,,").replace(":=", "::").replace("=:", "::") for row in self.rows]
        # The sea comes right up to a cliff's foot.
        dry = ["".join("~" if mark + below == "#~" else mark for mark, below in zip(row, under))
               for row, under in zip(rows, [*rows[1:], rows[-1]])]
        fields = (share(dry, LAND), share(rows, ","), share(rows, ":ov"), share(rows, "T"),
                  share(rows, "h^#"),
                  self.depths(), self.patches)
        pixels, repeats = self.canvas.pixels, self.canvas.width // PERIOD + 1
        for y, lines in enumerate(zip(*fields)):
            patterns = (pattern[y % PERIOD] * repeats for pattern in (self.broad, self.fine, self.blades))
            for x, (land, sand, path, wood, moor, depth, patch, broad, fine, blade) in enumerate(
                    zip(*lines, *patterns)):
                shore = land + 0.07 * broad
                if shore < 0.5:
                    self.water.add((x, y))
                    if shore > 0.42 + 0.04 * fine or 0.2 < shore < 0.235 and fine > -0.15:
                        color = RIVER[6 if shore > 0.3 else 5]
                    else:
                        color = RIVER[max(0, min(5, int(5.75 - 1.3 * depth + 0.3 * broad + 0.12 * fine)))]
                elif (beach := sand / (land + 0.01) + 0.1 * broad + 0.07 * blade) > 0.42:
                    dune = math.sin(y * 0.55 + x * 0.12 + 4 * broad) > 0.93 and patch > 0
                    color = SAND[1 if shore < 0.66 or beach < 0.5 else 2 if shore < 0.8 or dune else 3]
                elif (worn := path + 0.09 * broad + 0.07 * blade) > 0.46:
                    color = DIRT[1 if worn < 0.54 else 2 if worn < 0.68 + 0.22 * fine else 3]
                else:
                    level = 4.3 + 1.7 * patch + 0.25 * broad + 0.22 * blade - 3.6 * wood
                    level += 1.0 * (worn > 0.36 or beach > 0.33) - 2 * (shore < 0.56)
                    color = (MOOR if moor + 0.1 * blade > 0.6 else MEADOW)[max(0, min(6, int(level)))]
                pixels[x, y] = color

    def cut_banks(self) -> None:
        """Turf stands above the water, so its southern edge shows earth."""
        pixels, turf = self.canvas.pixels, {*MEADOW, *MOOR}
        for x, y in [(x, y) for x, y in self.water if pixels.get((x, y - 1)) in turf]:
            for down, color in enumerate((SOIL[1], SOIL[3 - (x % 5 == 0)], SOIL[3 - (x % 3 == 0)], SOIL[2],
                                          RIVER[6], RIVER[3])):
                if (x, y + down) in self.water:
                    pixels[x, y + down] = color

    def pave(self) -> None:
        paved, pattern = share(self.rows, "oD"), stones(Random(2), 8, 6)
        for x, y in self.around("o"):
            dx, dy, gap, tone = pattern[y % PERIOD][x % PERIOD]
            if paved[y + dy][x + dx] + 0.17 * tone > 0.56:
                level = 0.55 + 0.2 * tone + (0.25 if dy > 0 else -0.25) * (gap < 2.6)
                mossy = self.broad[y % PERIOD][x % PERIOD] > 0.3
                joint = MEADOW[2] if mossy else PAVING[0]
                self.canvas.pixels[x, y] = joint if gap < 1.1 else shade(PAVING, level, x, y, 0)

    def raise_cliffs(self) -> None:
        rocky, pattern = share(self.rows, "#|SD"), stones(Random(3), 12, 24)
        columns: dict[int, list[int]] = {}
        for x, y in self.around("#"):
            dx, dy, _, _ = pattern[y % PERIOD][x % PERIOD]
            if rocky[y + dy // 3][x + dx * 2 // 3] > 0.45:
                columns.setdefault(x, []).append(y)
        for x, ys in columns.items():
            tops = [y for y, above in zip(ys, [-9, *ys]) if y > above + 1]
            feet = [y for y, below in zip(ys, [*ys[1:], -9]) if below != y + 1]
            for top, foot in zip(tops, feet):
                for y in range(top, foot + 1):
                    dx, dy, gap, tone = pattern[y % PERIOD][x % PERIOD]
                    level = 0.68 + 0.1 * tone - 0.32 * (y - top) / 48 + 0.13 * (dx > 1) - 0.12 * (dx < -2)
                    level += 0.2 * (dy > 3 and gap < 3)
                    level -= 0.12 * (self.fine[y * 3 % PERIOD][x % PERIOD] > 0.55)
                    crack = gap < 1.1 or y == foot
                    self.canvas.put(x, y, shade(CLIFF, level * 0.3 if crack else level, x, y, 0))
                self.edge_cliff(x, top, foot)

    def edge_cliff(self, x: int, top: int, foot: int) -> None:
        """Turf hangs over its top, and shadow or surf lies at its foot."""
        above = self.canvas.pixels[x, top - 1]
        if (x, top - 1) not in self.water and above not in SAND:
            turf = MOOR if self.rows[top // TILE - 1][x // TILE] in "h^o" or above in MOOR else MEADOW
            hang = round(2.2 + 2 * self.fine[7][x % PERIOD] + x % 2)
            for y, color in enumerate([turf[6], turf[5], *[turf[3]] * hang, turf[1], CLIFF[1]], top - 2):
                if y < foot:
                    self.canvas.put(x, y, color)
        if (x, foot + 2) in self.water:
            self.canvas.box(x, foot, 1, round(3 + 2 * self.fine[3][x % PERIOD]), RIVER[6])
        else:
            self.darken({(x, y) for y in range(foot + 1, foot + 6 + x % 2)})

    def lap(self, things: Sequence[Thing]) -> None:
        """Foam about whatever stands in the water."""
        for thing in things:
            if piece := PIECES.get(thing.kind):
                x, y, half = (thing.x + 0.5) * TILE, (thing.y + 0.5) * TILE + piece.foot - 5, piece.pivot()[0]
                for more, color in ((7, RIVER[3]), (5.5, RIVER[2]), (3, RIVER[4]), (1.5, RIVER[6])):
                    ring = self.water.intersection(within(x, y, half + more, 4.5 + more * 0.8))
                    self.canvas.pixels |= dict.fromkeys(ring if (int(x), int(y)) in ring else (), color)

    def darken(self, points: set[Point]) -> None:
        for point in points & self.canvas.pixels.keys():
            self.canvas.pixels[point] = in_shadow(self.canvas.pixels[point])


def in_shadow(color: Color) -> Color:
    for colors, steps in ((MEADOW, 2), (MOOR, 2), (SAND, 2), (DIRT, 1), (PAVING, 1), (RIVER, 2), (CLIFF, 1)):
        if color in colors:
            return colors[max(0, colors.index(color) - steps)]
    return color


def shadows(things: Sequence[Thing]) -> set[Point]:
    points: set[Point] = set()
    for thing in things:
        if piece := PIECES.get(thing.kind):
            x, y = round((thing.x + 0.5) * TILE), round((thing.y + 0.5) * TILE) + piece.foot
            half = piece.picture.width // 2
            if piece.footprint[1] > 1:
                points |= {(x + dx + min(8, up // 2), y + 3 - up)
                           for dx in range(4 - half, half) for up in range(piece.footprint[1] * TILE)}
            else:
                points.update(within(x + half / 6, y - 3, half * 0.85 + 2, half * 0.3 + 2.5))
    return points


def island(rows: Sequence[str], things: Sequence[Thing]) -> Canvas:
    ground = Ground(rows)
    ground.lay_soil()
    ground.cut_banks()
    ground.pave()
    scatter(ground.canvas, rows, GROUNDS)
    ground.raise_cliffs()
    ground.darken(shadows(things))
    ground.lap(things)
    add_landmarks(ground.canvas, rows)
    return ground.canvas
