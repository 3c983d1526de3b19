"""Lays a level down from left to right, in tiles."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from .tiles import DEEP, SIZE, Ground, Tile, Trim

ROWS = 68
Cell = tuple[int, int]
Value = str | float


class Thing(NamedTuple):
    """A point, or a rectangle if it has a size. In pixels."""

    kind: str
    x: float
    y: float
    properties: dict[str, Value]
    size: Cell | None = None


class Course:
    """Each stretch of ground moves the pen on. What is put down after one counts from where that began."""

    def __init__(self, row: int) -> None:
        self.material = "earth"
        self.headroom = 0  # tiles to a cave's roof; 0 in the open
        self.width, self.level = 0, row * SIZE
        self.start, self.start_row = 0, row
        self.surfaces: list[Cell] = []
        self.solid: dict[Cell, tuple[str, int, int]] = {}
        self.trims: dict[str, dict[Cell, Trim]] = {"Walls": {}, "Posts": {}, "Planks": {}, "Water": {}}
        self.things: list[Thing] = []
        self.properties: dict[str, Value] = {}

    def fill(self, x: int, left: int, right: int, end_row: int, material: str) -> None:
        for y in range(min(left, right) // SIZE, end_row):
            a, b = left - y * SIZE, right - y * SIZE
            self.solid[x, y] = (material, a, b) if max(a, b) > DEEP else (material, DEEP, DEEP)

    def run(self, length: int, rise: float = 0, sunk: int = 0) -> "Course":
        """Ground that climbs by `rise` tiles a tile: 0, a half or 1, either way."""
        self.start, self.start_row = self.width, self.level // SIZE
        for x in range(self.width, self.width + length):
            left, self.level = self.level, self.level - round(rise * SIZE)
            self.surfaces.append((left, self.level))
            self.fill(x, left + sunk * SIZE, self.level + sunk * SIZE, ROWS, self.material)
            if self.headroom:
                roof = left // SIZE - self.headroom - round(math.sin(x // 3 * 1.9))
                self.fill(x, 20 * SIZE, 20 * SIZE, roof, "rock")
                for y in range(roof, left // SIZE + sunk + 2):
                    self.trims["Walls"][x, y] = Trim("cave wall", x % 4, y % 4)
        self.width += length
        return self

    def mouth(self, side: int) -> "Course":
        """Makes the cave that begins (1) or ends (-1) at the pen reach out over the open ground."""
        row = self.level // SIZE
        for out, height in enumerate((6, 6, 7, 9)):
            x = self.width - out - 1 if side > 0 else self.width + out
            self.fill(x, 20 * SIZE, 20 * SIZE, row - height, "rock")
            for y in range(row - height, row + 1 if out == 0 else row - height + 4 - out):
                self.trims["Walls"][x, y] = Trim("cave wall", x % 4, y % 4)
        return self

    def step(self, rows: int) -> "Course":
        self.level -= rows * SIZE
        return self

    def water(self, length: int) -> "Course":
        self.run(length, sunk=7)
        top = self.start_row + 1
        for x in range(self.start, self.width):
            for down in range(6):
                tile = Trim("water", 0, min(down - 1, 2)) if down else Trim("waves")
                self.trims["Water"][x, top + down] = tile
        self.things.append(Thing("water", self.start * SIZE, top * SIZE + 10, {}, (length * SIZE, 80)))
        return self

    def waterfall(self, at: int, width: int) -> "Course":
        heights = [3, 4, 9, 15] + [15] * width + [15, 11, 6, 5, 2]
        for x, height in enumerate(heights, start=-4):
            wet = 0 <= x < width
            for y in range(self.start_row - height, self.start_row + 3):
                column = self.start + at + x
                water, rock = Trim("waterfall", column % 3, y % 2), Trim("cliff", column % 2, y % 4)
                self.trims["Walls"][column, y] = water if wet else rock
        return self.put("spray", at + width / 2 - 0.5, -1.2)

    def put(self, kind: str, at: float, up: float = 0, **properties: Value) -> "Course":
        ground = sum(self.surfaces[min(self.start + int(at), self.width - 1)]) / 2
        self.things.append(Thing(kind, (self.start + at + 0.5) * SIZE, round(ground - up * SIZE), properties))
        return self

    def row(self, kind: str, at: float, count: int, up: float = 0) -> "Course":
        for number in range(count):
            self.put(kind, at + number, up)
        return self

    def coins(self, at: float, count: int, up: float = 0) -> "Course":
        return self.row("coin", at, count, up + 0.8)

    def arc(self, at: float, up: float = 0) -> "Course":
        """Coins along a full jump."""
        for number, height in enumerate((2.6, 3.7, 3.7, 2.6)):
            self.put("coin", at + number, up + height)
        return self

    def planks(self, at: int, length: int, up: int) -> "Course":
        y = self.start_row - up
        for number in range(length):
            x, part = self.start + at + number, 0 if number == 0 else 2 if number == length - 1 else 1
            self.trims["Planks"][x, y] = Trim("plank", part)
            for below in range(y, self.start_row + 8) if part != 1 else ():
                self.trims["Posts"][x, below] = Trim("post")
        return self

    def block(self, at: int, length: int, up: int, thickness: int) -> "Course":
        top = self.start_row - up
        for x in range(self.start + at, self.start + at + length):
            self.fill(x, top * SIZE, top * SIZE, top + thickness, "rock" if self.headroom else "ruin")
        return self

    def columns(self, height: int, *places: int) -> "Course":
        for at in places:
            for down in range(height + 7):
                cell = self.start + at, self.start_row - height + down
                self.trims["Posts"][cell] = Trim("column", 0, min(down, 1))
        return self

    def layers(self) -> dict[str, Mapping[Cell, Tile]]:
        """From back to front."""
        ground: dict[Cell, Tile] = {}
        for (x, y), (material, left, right) in self.solid.items():
            beside = {"l": (max(x - 1, 0), y), "r": (min(x + 1, self.width - 1), y),
                      "b": (x, min(y + 1, ROWS - 1))}
            sides = "".join(side for side, cell in beside.items() if cell not in self.solid)
            ground[x, y] = Ground(material, left, right, sides if max(left, right) <= 0 else "", x % 2, y % 2)
        walls = dict(self.trims["Walls"])
        for (x, y), tile in walls.items():
            if tile.kind != "waterfall":
                beside = {"l": (x - 1, y), "r": (x + 1, y), "t": (x, y - 1)}
                sides = "".join(side for side, at in beside.items() if at not in walls and at not in ground)
                walls[x, y] = tile._replace(open_sides=sides)
        return {"Walls": walls, "Posts": self.trims["Posts"], "Ground": ground,
                "Planks": self.trims["Planks"], "Water": self.trims["Water"]}
