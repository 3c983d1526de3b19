"""Turns the plans into LDtk projects. The ground is painted whole, and then cut into tiles."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import cast

from canvas import Canvas
from palette import Color
from sheet import Tag, pack

from . import plans
from .barrow import Masonry, decor
from .island import island
from .ldtk import Level, Look, Picture, Project
from .pixels import TILE, Point, bumps, save_normals
from .plans import Thing
from .scenery import PIECES

TILESET_WIDTH, SPRITES_WIDTH, SCENERY_WIDTH = 1024, 768, 288
SOLIDS = dict.fromkeys("T#^-", 1) | dict.fromkeys("~|", 2)
FOOTPRINTS = {"Lighthouse": (3, 2), "Altar": (2, 1)} | {name: each.footprint for name, each in PIECES.items()}
CLIPS = {
    "Person": "keeper_idle", "Sign": "sign", "Slime": "slime_idle", "Bat": "bat_fly", "Crate": "crate",
    "Skeleton": "skeleton_idle_down", "Boss": "warden_sleep", "Plate": "plate_up", "Gate": "gate_shut",
    "Lock": "lock_shut", "Chest": "chest_shut", "Pot": "pot", "Bush": "bush", "Brazier": "brazier_lit",
    "Pickup": "shell", "Altar": "altar", "Lighthouse": "lighthouse_dark",
}


class Tileset:
    """Tiles that look alike are kept once. A tile has a part in each of several pictures."""

    def __init__(self, name: str, grid: int) -> None:
        self.name, self.grid = name, grid
        self.ids: dict[tuple[tuple[Color | None, ...], ...], int] = {}

    def points(self, column: int, row: int) -> Iterator[Point]:
        left, top = column * self.grid, row * self.grid
        return product(range(left, left + self.grid), range(top, top + self.grid))

    def cut(self, pictures: Sequence[Canvas], size: Point, place: Point = (0, 0)) -> dict[Point, int]:
        """The tiles of one level. Its size is in cells, and its place in levels."""
        columns, rows = (cells * TILE // self.grid for cells in size)
        tiles = {}
        for row, column in product(range(rows), range(columns)):
            at = place[0] * columns + column, place[1] * rows + row
            parts = tuple(tuple(map(picture.pixels.get, self.points(*at))) for picture in pictures)
            if any(parts[0]):
                tiles[column, row] = self.ids.setdefault(parts, len(self.ids))
        return tiles

    def save(self, folder: Path, *suffixes: str) -> Picture:
        columns = TILESET_WIDTH // self.grid
        size = (TILESET_WIDTH, math.ceil(len(self.ids) / columns) * self.grid)
        for part, suffix in enumerate(suffixes):
            canvas = Canvas(*size)
            for parts, number in self.ids.items():
                pixels = zip(self.points(number % columns, number // columns), parts[part])
                canvas.pixels |= {point: color for point, color in pixels if color}
            canvas.save(folder / f"{self.name}{suffix}.png")
        return Picture(self.name, size, self.grid)


def looks_in(name: str, tags: Mapping[str, Tag], width: int, labels: tuple[str, ...] = ()) -> dict[str, Look]:
    """The first frame of each tag, where it lies in the packed picture."""
    canvas, frames = pack(tags, width)
    boxes = {frame["filename"]: cast(dict[str, int], frame["frame"]) for frame in frames}
    picture, looks = Picture(name, (width, canvas.height)), {}
    for tag_name, tag in tags.items():
        x, y, w, h = boxes[f"{tag_name} 0"].values()
        looks[tag_name] = Look((w, h), tag.pivot or (0, 0), (picture, (x, y, w, h)), labels)
    return looks


def save_scenery(folder: Path, sprites: Mapping[str, Tag]) -> dict[str, Look]:
    """Gives the look of every kind of entity that has a picture."""
    tags = {name: Tag([piece.picture], pivot=piece.pivot()) for name, piece in PIECES.items()}
    pack(tags, SCENERY_WIDTH)[0].save(folder / "scenery.png")
    save_normals(folder / "scenery-normals.png", tags, SCENERY_WIDTH)
    clips = looks_in("sprites", sprites, SPRITES_WIDTH)
    scenery = looks_in("scenery", tags, SCENERY_WIDTH, ("scenery",))
    return scenery | {kind: clips[clip] for kind, clip in CLIPS.items()}


def solids(rows: Sequence[str], things: Sequence[Thing]) -> list[list[int]]:
    grid = [[SOLIDS.get(mark, 0) for mark in row] for row in rows]
    for thing in things:
        width, height = FOOTPRINTS.get(thing.kind, (0, 0))
        left, bottom = round(thing.x - (width - 1) / 2), round(thing.y)
        for y in range(bottom - height + 1, bottom + 1):
            grid[y][left:left + width] = [1] * width
    return grid


def sized(things: Sequence[Thing], looks: Mapping[str, Look], columns: int) -> list[tuple[Thing, Point]]:
    def size(thing: Thing) -> Point:
        if thing.kind == "Door":
            return (2 * TILE, TILE) if 2 < thing.x < columns - 3 else (TILE, 2 * TILE)
        return looks.get(thing.kind, Look()).size

    return [(thing, size(thing)) for thing in things]


def wilderness(rows: Sequence[str]) -> list[Thing]:
    """The trees of the forests and crags, and the waves of the sea."""
    things: list[Thing] = []
    for y in range(1, len(rows) - 1):
        for x in range(1, len(rows[y]) - 1):
            rng = Random(y * 1000 + x)  # for each cell, so that an edit changes nothing elsewhere
            around = "".join(row[x - 1:x + 2] for row in rows[y - 1:y + 2])
            if around[1] == around[4] == "T" and y % 2 == 0 and (x + y // 2) % 2 == 0:
                conifers = math.sin(x * 0.23 + 1) + math.sin(y * 0.4) + rng.uniform(-1, 1) > 0.5
                kind = rng.choice(("Pine", "Fir") if conifers else ("Oak", "Beech") * 4 + ("Maple",))
                things.append(Thing(kind, x + rng.randint(-4, 4) / TILE, y + rng.randint(-5, 5) / TILE, {}))
            elif around[3:] == "^" * 6 and (x + y) % 2 and rng.random() < 0.42:
                things.append(Thing(rng.choice(("Pine", "Fir", "Fir", "Boulder", "Rock")), x, y, {}))
            elif around + rows[y][x - 2:x + 3] == "~" * 14 and (x + 3 * y) % 7 == 0 and rng.random() < 0.5:
                things.append(Thing("Ambient", x, y, {"clip": "wave"}))
    return things


def save_overworld(folder: Path, looks: Mapping[str, Look]) -> None:
    rows = plans.ISLAND.split()
    things = plans.ISLAND_THINGS + wilderness(rows)
    ground, grid = island(rows, things), solids(rows, things)
    tileset = Tileset("island", 2 * TILE)  # few of its tiles repeat, and large ones keep the project small
    width, height = size = len(rows[0]) // len(plans.LEVELS[0]), len(rows) // len(plans.LEVELS)
    levels = []
    for row, names in enumerate(plans.LEVELS):
        for column, name in enumerate(names):
            left, top = column * width, row * height
            here = [thing._replace(x=thing.x - left, y=thing.y - top) for thing in things
                    if 0 <= thing.x + 0.5 - left < width and 0 <= thing.y + 0.5 - top < height]
            values = [value for line in grid[top:top + height] for value in line[left:left + width]]
            tiles = {"Ground": tileset.cut([ground], size, (column, row))}
            levels.append(Level(name, (column, row), {"Solids": values}, tiles, sized(here, looks, width)))
    Project("overworld", size, "#1C3F78", tileset.save(folder, ""), looks).save(folder, levels)


def save_barrow(folder: Path, looks: Mapping[str, Look]) -> None:
    tileset, masonry, levels = Tileset("barrow", TILE), Masonry(Random(1)), []
    for name, room in plans.ROOMS.items():
        rows = room.rows.split()
        size, litter = (len(rows[0]), len(rows)), decor(Random(name), rows, room.things)
        tiles = {"Ground": tileset.cut(masonry.room(rows), size),
                 "Decor": tileset.cut([litter, bumps(litter)], size)}
        values = [value for line in solids(rows, room.things) for value in line]
        # Water has a layer of its own, because it casts no shadow.
        grids = {layer: [value * (value == SOLIDS[mark]) for value in values]
                 for layer, mark in (("Solids", "#"), ("Water", "~"))}
        levels.append(Level(name, room.place, grids, tiles, sized(room.things, looks, size[0])))
    Project("barrow", size, "#0B0D1E", tileset.save(folder, "", "-normals"), looks).save(folder, levels)
