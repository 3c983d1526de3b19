"""The maps of the example of rooms: a world of three, and a cave."""

import json
from pathlib import Path

from canvas import Canvas, shade
from palette import CAVE, NIGHT, STONE

TILE, ROWS, COLUMNS = 16, 15, 40
GIDS = {"#": 1, "%": 2, "@": 12}
OBJECTS = {"o": ("coin", 6, 16, 16), "H": ("hero", 7, 24, 32), "D": ("door", 13, 24, 32)}
# The lowest rows of each.
MAPS = {
    "hills-1": """
        ..............................o.o.......
        .............................#####......
        ..........o.o.........o......%%%%%......
        .........#####.......###.....%%%%%......
        ..H......%%%%%...D...%%%...##%%%%%##..o.
        #########%%%%%#######%%%###%%%%%%%%%####
        %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%""",
    "hills-2": """
        ..................o.o.o.................
        .................#######................
        ........o.....###%%%%%%%###.....o.......
        .......###....%%%%%%%%%%%%%....###......
        ...o...%%%..##%%%%%%%%%%%%%##..%%%...o..
        #######%%%##%%%%%%%%%%%%%%%%%##%%%######
        %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%""",
    "hills-3": """
        ..................................o.o.o.
        ................................########
        ..........................o.####%%%%%%%%
        ..........o.o...........####%%%%%%%%%%%%
        .........#####....D.####%%%%%%%%%%%%%%%%
        #########%%%%%######%%%%%%%%%%%%%%%%%%%%
        %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%""",
    "cave": """
        @@@@@@@@....@@@@@@@@..........@@@@@@@@@@
        @@@@..........@@@..................@@@@@
        @@....................o.o.o..........@@@
        @....................@@@@@@@...........@
        @...........o.o........................@
        @..........@@@@@..@@............o.o.o..@
        @...D...@@@@@@@@..@@...........@@@@@@@@@
        @@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
        @@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@""",
}


def rock() -> Canvas:
    canvas = Canvas(TILE, TILE, wraps=True)
    canvas.box(0, 0, TILE, TILE, CAVE[1])
    for x, y in ((4, 4), (12, 4), (0, 12), (8, 12)):
        canvas.ball(x, y, 4.2, 4, CAVE[1:5])
    return canvas


def door() -> Canvas:
    canvas = Canvas(24, 32)
    for x, y in canvas.points():
        reach = ((x - 11.5) ** 2 + min(0, y - 12) ** 2) ** 0.5
        if reach < 12:
            stone = shade(STONE, 0.7 - x / 70 - 0.3 * (y % 6 == 0 or reach > 11), x, y, 0)
            canvas.put(x, y, NIGHT[0] if reach < 7.5 else stone)
    return canvas


def tileset(first: int, image: str, width: int, height: int, count: int) -> str:
    sizes = f'tilewidth="{width}" tileheight="{height}" tilecount="{count}" columns="{count}"'
    source = f'<image source="{image}.png" width="{width * count}" height="{height}"/>'
    return f' <tileset firstgid="{first}" name="{Path(image).name}" {sizes}>{source}</tileset>\n'


def tiled_map(text: str, above: str, background: str) -> str:
    rows = text.split()
    rows = [above * COLUMNS] * (ROWS - len(rows)) + rows
    data = ",\n".join(",".join(str(GIDS.get(mark, 0)) for mark in row) for row in rows)
    spots = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in OBJECTS]
    objects = ""
    for number, (x, y, mark) in enumerate(sorted(spots, key=lambda spot: spot[2]), start=1):
        kind, gid, width, height = OBJECTS[mark]
        box = f'x="{x * TILE}" y="{(y + 1) * TILE}" width="{width}" height="{height}"'
        objects += f'  <object id="{number}" name="{kind}" type="{kind}" gid="{gid}" {box}/>\n'
    size = f'width="{COLUMNS}" height="{ROWS}"'
    sets = ((1, "ledges", 16, 16, 6), (7, "../player", 24, 32, 5),
            (12, "rock", 16, 16, 1), (13, "door", 24, 32, 1))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} tilewidth="16" tileheight="16" \
backgroundcolor="{background}" nextlayerid="3" nextobjectid="{len(spots) + 1}">
{"".join(tileset(*each) for each in sets)} <layer id="1" name="ground" {size}>
  <data encoding="csv">
{data}
</data>
 </layer>
 <objectgroup id="2" name="things">
{objects} </objectgroup>
</map>
"""


def save_rooms(folder: Path) -> None:
    rock().save(folder / "rock.png")
    door().save(folder / "door.png")
    for name, text in MAPS.items():
        above, background = ("@", "#211f40") if name == "cave" else (".", "#788bc2")
        (folder / f"{name}.tmx").write_text(tiled_map(text, above, background), "utf-8")
    width, height = COLUMNS * TILE, ROWS * TILE
    maps = [{"fileName": f"hills-{n + 1}.tmx", "x": n * width, "y": 0, "width": width, "height": height}
            for n in range(3)]
    (folder / "hills.world").write_text(json.dumps({"type": "world", "maps": maps}, indent=2) + "\n", "utf-8")
