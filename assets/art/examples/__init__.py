"""The small maps of the examples, with their tiles and backdrops."""

from pathlib import Path

from canvas import Canvas, abreast, shade
from palette import GOLD, LEAF, WOOD

from .backdrops import meadow, valley
from .garden import save_garden
from .rooms import save_rooms

TILE = 16

# In the order of their ids: grass, earth, a slope up, a slope down, a plank, a coin.
MARKS = "#%/\\=o"
LEVEL = r"""
........................................
........................................
........................................
..............................o.o.......
.............................=====......
......................o.................
.....................===................
........................................
................o.o...................o.
...............=====.................###
.....................................%%%
..........o..........................%%%
........./##\..............o........#%%%
......../%%%%\............###.......%%%%
########%%%%%%############%%%#######%%%%
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
""".split()
SHAPES = {
    "#": '<object id="1" width="16" height="16"/>',
    "%": '<object id="1" width="16" height="16"/>',
    "/": '<object id="1"><polygon points="0,16 16,0 16,16"/></object>',
    "\\": '<object id="1"><polygon points="0,0 16,16 0,16"/></object>',
    "=": '<object id="1" width="16" height="5"/>',
}


def ground(left: int, right: int) -> Canvas:
    """Earth under turf whose surface runs from one height to another."""
    canvas = Canvas(TILE, TILE)
    for x, y in canvas.points():
        depth = y + 0.5 - (left + (right - left) * (x + 0.5) / TILE)
        if depth >= 4 + x * 5 % 3:
            canvas.put(x, y, shade(WOOD, 0.5 if (x * 7 + y * 13) % 29 else 0.8, x, y))
        elif depth >= 0:
            canvas.put(x, y, shade(LEAF, 1 - depth / 8, x, y))
    return canvas


def tiles() -> Canvas:
    plank, coin = Canvas(TILE, TILE), Canvas(TILE, TILE)
    for y in range(5):
        plank.box(0, y, TILE - (y > 0), 1, WOOD[5 - y])
    coin.ball(8, 8, 5, 6, GOLD[1:], lift=0.15)
    coin.outline(GOLD[0])
    return abreast([ground(0, 0), ground(-9, -9), ground(TILE, 0), ground(0, TILE), plank, coin])


def tile_layer(number: int, name: str, marks: str) -> str:
    rows = (",".join(str(MARKS.index(mark) + 1 if mark in marks else 0) for mark in row) for row in LEVEL)
    data = ",\n".join(rows)
    size = f'width="{len(LEVEL[0])}" height="{len(LEVEL)}"'
    opening = f'<layer id="{number}" name="{name}" {size}>'
    return f' {opening}\n  <data encoding="csv">\n{data}\n</data>\n </layer>\n'


def level() -> str:
    shapes = "".join(
        f'  <tile id="{MARKS.index(mark)}"><objectgroup>{shape}</objectgroup></tile>\n'
        for mark, shape in SHAPES.items()
    )
    spots = [(x, y) for y, row in enumerate(LEVEL) for x, mark in enumerate(row) if mark == "o"]
    coins = "".join(
        f'  <object id="{number}" type="coin" gid="6" x="{x * TILE}" y="{(y + 1) * TILE}"'
        ' width="16" height="16"/>\n'
        for number, (x, y) in enumerate(spots, start=2)
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{len(LEVEL[0])}" \
height="{len(LEVEL)}" tilewidth="16" tileheight="16" backgroundcolor="#788bc2" nextlayerid="4" \
nextobjectid="{len(spots) + 2}">
 <properties><property name="jump_speed" type="float" value="340"/></properties>
 <tileset firstgid="1" name="ledges" tilewidth="16" tileheight="16" tilecount="6" columns="6">
  <image source="ledges.png" width="96" height="16"/>
{shapes} </tileset>
 <tileset firstgid="7" name="player" tilewidth="24" tileheight="32" tilecount="5" columns="5">
  <image source="../player.png" width="120" height="32"/>
 </tileset>
{tile_layer(1, "ground", MARKS[:4])}{tile_layer(2, "planks", "=")} <objectgroup id="3" name="things">
  <object id="1" name="start" type="hero" gid="7" x="40" y="224" width="24" height="32"/>
{coins} </objectgroup>
</map>
"""


def make(folder: Path) -> None:
    tiles().save(folder / "ledges.png")
    (folder / "ledges.tmx").write_text(level(), "utf-8")
    save_rooms(folder)
    save_garden(folder)
    meadow().save(folder / "meadow.png")
    valley().save(folder / "valley.png")
