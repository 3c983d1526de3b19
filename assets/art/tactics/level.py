"""Writes the valley as a Tiled map."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from . import scenery
from .land import BRIDGES, CELL, COLUMNS, HEIGHT, MARKS, ROWS, SITES, WIDTH, Valley, within

FIRST_RIPPLE = 4
FIRST_PROP = FIRST_RIPPLE + scenery.RIPPLE_FRAMES


def tileset(name: str, first: int, count: int, size: tuple[int, int], tiles: list[str]) -> list[str]:
    return [
        f' <tileset firstgid="{first}" name="{name}" tilewidth="{size[0]}" tileheight="{size[1]}"'
        f' tilecount="{count}" columns="{count}">',
        f'  <image source="{name}.png" width="{count * size[0]}" height="{size[1]}"/>',
        *tiles,
        " </tileset>",
    ]


def tilesets() -> list[str]:
    tiles = [
        f'  <tile id="{number}"><properties><property name="cost" type="float" value="{cost}"/>'
        "</properties></tile>"
        for number, cost in ((1, 0.88), (2, 1.6))
    ]
    ripples = list(range(FIRST_RIPPLE - 1, FIRST_PROP - 1))
    for start, first in enumerate(ripples):
        numbers = ripples[start:] + ripples[:start]
        frames = "".join(f'<frame tileid="{number}" duration="{170 + start * 12}"/>' for number in numbers)
        tiles.append(f'  <tile id="{first}"><animation>{frames}</animation></tile>')
    props = tileset("props", FIRST_PROP, scenery.DEAD_TREE + 1, (scenery.WIDTH, scenery.HEIGHT), [])
    return tileset("tiles", 1, FIRST_PROP - 1, (CELL, CELL), tiles) + props


def tile_layer(number: int, name: str, visible: bool, tile: Callable[[int, int], int]) -> str:
    cells = ",\n".join(",".join(str(tile(column, row)) for column in range(COLUMNS)) for row in range(ROWS))
    return (f' <layer id="{number}" name="{name}" width="{COLUMNS}" height="{ROWS}"'
            f' visible="{int(visible)}">\n  <data encoding="csv">\n{cells}\n</data>\n </layer>')


def save(folder: Path, valley: Valley) -> None:
    random = Random(10)

    def ripple(column: int, row: int) -> int:
        open_water = valley.water.at((column + 0.5) * CELL, (row + 0.5) * CELL) < -8
        bridged = any(within(column, row + down, BRIDGES) for down in (-1, 0, 1))
        return FIRST_RIPPLE + random.randrange(scenery.RIPPLE_FRAMES) if open_water and not bridged else 0

    objects = [f'type="tactics.prop" gid="{FIRST_PROP + kind}" x="{x - scenery.WIDTH // 2}" y="{y + 4}"'
               f' width="{scenery.WIDTH}" height="{scenery.HEIGHT}"/>' for kind, x, y in valley.props]
    objects += [f'type="tactics.{name}" x="{x * CELL:g}" y="{y * CELL:g}"><point/></object>'
                for name, x, y in SITES + MARKS]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<map version="1.10" orientation="orthogonal" renderorder="right-down"'
        f' width="{COLUMNS}" height="{ROWS}" tilewidth="{CELL}" tileheight="{CELL}" infinite="0"'
        f' nextlayerid="6" nextobjectid="{len(objects) + 1}">',
        *tilesets(),
        ' <imagelayer id="1" name="ground">',
        f'  <image source="ground.png" width="{WIDTH}" height="{HEIGHT}"/>',
        " </imagelayer>",
        tile_layer(2, "ripples", True, ripple),
        tile_layer(3, "blocked", False, lambda *cell: int(valley.ground(*cell) == "blocked")),
        tile_layer(4, "going", False, lambda *cell: {"road": 2, "ford": 3}.get(valley.ground(*cell), 0)),
        ' <objectgroup id="5" name="field">',
        *(f'  <object id="{number}" {rest}' for number, rest in enumerate(objects, start=1)),
        " </objectgroup>",
        "</map>",
    ]
    (folder / "valley.tmx").write_text("\n".join(lines) + "\n", encoding="utf-8")
