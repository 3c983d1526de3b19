"""Writes a course as a Tiled map with an external tileset."""

import base64
import struct
import xml.etree.ElementTree as ET
import zlib
from collections.abc import Mapping
from pathlib import Path

from canvas import Canvas

from .course import ROWS, Course, Value
from .tiles import DEEP, SIZE, WAVES, Ground, Tile, Trim, draw_tile

COLUMNS = 20
ANIMATED = ("waves", "waterfall")


def add(parent: ET.Element, tag: str, **attributes: Value) -> ET.Element:
    return ET.SubElement(parent, tag, {name: text(value) for name, value in attributes.items()})


def text(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def add_properties(parent: ET.Element, properties: Mapping[str, Value]) -> None:
    if properties:
        element = add(parent, "properties")
        for name, value in properties.items():
            kind = "string" if isinstance(value, str) else "float"
            add(element, "property", name=name, type=kind, value=value)


def write(root: ET.Element, path: Path) -> None:
    ET.indent(root, " ")
    path.write_bytes(ET.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")


def describe_ground(tileset: ET.Element, number: int, tile: Ground) -> None:
    """The game plants its scenery by these classes and properties."""
    on_top = min(tile.left, tile.right) >= 0
    part = "top" if on_top else "roof" if "b" in tile.open_sides else "edge"
    if tile.left == DEEP and not tile.open_sides:
        part = "deep"
    element = add(tileset, "tile", id=number, type=f"{tile.material} {part}")
    if on_top and tile.left != tile.right:
        add_properties(element, {"left": tile.left, "right": tile.right})
        corners = dict.fromkeys(((0, tile.left), (SIZE, tile.right), (SIZE, SIZE), (0, SIZE)))
        shape = add(add(element, "objectgroup"), "object", id=1, x=0, y=0)
        add(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in corners))


def save_tileset(path: Path, tiles: list[Tile]) -> None:
    picture = Canvas(COLUMNS * SIZE, -(-len(tiles) // COLUMNS) * SIZE)
    root = ET.Element("tileset", version="1.10", name=path.stem, tilewidth=str(SIZE), tileheight=str(SIZE),
                      tilecount=str(COLUMNS * picture.height // SIZE), columns=str(COLUMNS))
    add(root, "image", source=f"{path.stem}.png", width=picture.width, height=picture.height)
    for number, tile in enumerate(tiles):
        picture.paste(draw_tile(tile), number % COLUMNS * SIZE, number // COLUMNS * SIZE)
        if isinstance(tile, Ground):
            describe_ground(root, number, tile)
        elif tile.kind == "plank":
            shapes = add(add(root, "tile", id=number), "objectgroup")
            add(shapes, "object", id=1, x=0, y=0, width=SIZE, height=6)
        elif tile.kind in ANIMATED and tile.frame == 0:
            animation = add(add(root, "tile", id=number), "animation")
            for frame in range(WAVES):
                add(animation, "frame", tileid=number + frame, duration=160 if tile.kind == "waves" else 70)
    picture.save(path.with_suffix(".png"))
    write(root, path)


def save_map(path: Path, course: Course) -> None:
    layers = course.layers()
    used = {tile for cells in layers.values() for tile in cells.values()}
    used |= {tile._replace(frame=frame) for tile in used for frame in range(WAVES)
             if isinstance(tile, Trim) and tile.kind in ANIMATED}
    tiles = sorted(used)
    save_tileset(path.with_name("tiles.tsx"), tiles)

    ids: dict[Tile | None, int] = {tile: number for number, tile in enumerate(tiles, start=1)}
    root = ET.Element("map", version="1.10", orientation="orthogonal", renderorder="right-down",
                      width=str(course.width), height=str(ROWS), tilewidth=str(SIZE), tileheight=str(SIZE),
                      nextlayerid=str(len(layers) + 2), nextobjectid=str(len(course.things) + 1))
    add_properties(root, course.properties)
    add(root, "tileset", firstgid=1, source="tiles.tsx")
    for number, (name, cells) in enumerate(layers.items(), start=2):
        if name == "Water":  # things sink behind it
            objects = add(root, "objectgroup", id=1, name="Things")
        numbers = [ids.get(cells.get((x, y)), 0) for y in range(ROWS) for x in range(course.width)]
        packed = zlib.compress(struct.pack(f"<{len(numbers)}I", *numbers), 9)
        layer = add(root, "layer", id=number, name=name, width=course.width, height=ROWS)
        add(layer, "data", encoding="base64", compression="zlib").text = base64.b64encode(packed).decode()
    for number, thing in enumerate(course.things, start=1):
        element = add(objects, "object", id=number, type=f"fox.{thing.kind}", x=thing.x, y=thing.y)
        add_properties(element, thing.properties)
        if thing.size:
            element.attrib.update(width=str(thing.size[0]), height=str(thing.size[1]))
        else:
            add(element, "point")
    write(root, path)
