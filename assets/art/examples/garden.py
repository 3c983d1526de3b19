"""The LDtk project of the examples: one level, with a hedge's IntGrid, its tiles, and entities."""

import json
from pathlib import Path
from uuid import UUID

from canvas import Canvas, abreast
from palette import PINE, WOOD

TILE = 16
LEVEL = """
    ################################
    #..........#...................#
    #..........#...................#
    #..o.o.o...#....####....o.o.o..#
    #..........#....#..#...........#
    #...............#oo#....o.o.o..#
    #...............#..#...........#
    #....######.....#C.#...........#
    #.....................####C#####
    #..H....S...C.........#........#
    #.....................#..o..o..#
    #............o.o.o....#........#
    ####C#####............#..o..o..#
    #........#.....C......#........#
    #.o.o.o..#.........S...........#
    #........#.....................#
    ################################""".split()
SIGNS = ["Crates give way to a push.", "These words are a field of the sign."]
COLUMNS, ROWS = len(LEVEL[0]), len(LEVEL)

Json = dict[str, object]
THINGS, HEDGES, WALLS, GARDEN_TILES, PLAYER_TILES, TEXT, GARDEN = range(1, 8)  # the definitions' uids
# For each mark: its name, its uid, its size, and its tileset with its tile's left edge.
ENTITIES = {
    "H": ("Hero", 10, (24, 32), (PLAYER_TILES, 0)),
    "S": ("Sign", 11, (16, 16), (GARDEN_TILES, 32)),
    "C": ("Crate", 12, (16, 21), None),
    "o": ("Coin", 13, (12, 12), None),
}


def hedge(front: bool) -> Canvas:
    canvas = Canvas(TILE, TILE, wraps=True)
    canvas.box(0, 0, TILE, TILE, PINE[0 if front else 1])
    for x, y in ((0, 0), (8, 0), (4, 5), (12, 5), (0, 10), (8, 10)) + (() if front else ((4, 15), (12, 15))):
        canvas.ball(x, y, 4.5, 4.5, PINE[1:], lift=-0.25 if front and y > 5 else 0.05)
    return canvas


def sign() -> Canvas:
    canvas = Canvas(TILE, TILE)
    canvas.box(7, 9, 2, 6, WOOD[2])
    canvas.box(1, 1, 14, 9, WOOD[4])
    for y, width in ((3, 10), (5, 8), (7, 9)):
        canvas.box(3, y, width, 1, WOOD[2])
    canvas.outline(WOOD[0])
    return canvas


def iid(number: int) -> str:
    return str(UUID(int=number, version=4))


def tile_of(mark: str) -> Json | None:
    _, _, (width, height), tile = ENTITIES[mark]
    return {"tilesetUid": tile[0], "x": tile[1], "y": 0, "w": width, "h": height} if tile else None


def definitions() -> Json:
    def layer(name: str, uid: int, kind: str, **more: object) -> Json:
        return {"identifier": name, "uid": uid, "__type": kind, "type": kind, "gridSize": TILE,
                "displayOpacity": 1, "pxOffsetX": 0, "pxOffsetY": 0, "intGridValues": [],
                "autoRuleGroups": [], **more}

    def tileset(name: str, uid: int, path: str, width: int, height: int, grid: int) -> Json:
        return {"identifier": name, "uid": uid, "relPath": path, "pxWid": width, "pxHei": height,
                "__cWid": width // grid, "__cHei": height // grid, "tileGridSize": grid, "spacing": 0,
                "padding": 0, "tags": [], "enumTags": [], "customData": []}

    text = {"identifier": "text", "uid": TEXT, "__type": "String", "type": "F_String", "isArray": False,
            "canBeNull": False}
    return {
        "layers": [
            layer("Things", THINGS, "Entities"),
            layer("Hedges", HEDGES, "Tiles", tilesetDefUid=GARDEN_TILES),
            layer("Walls", WALLS, "IntGrid",
                  intGridValues=[{"value": 1, "identifier": "hedge", "color": "#143639"}]),
        ],
        "entities": [
            {"identifier": name, "uid": uid, "tags": [], "width": width, "height": height, "pivotX": 0.5,
             "pivotY": 1, "color": "#F7C548", "renderMode": "Tile" if tile else "Rectangle",
             "tileRenderMode": "FitInside", "tilesetId": tile and tile[0], "tileRect": tile_of(mark),
             "fieldDefs": [text] if mark == "S" else []}
            for mark, (name, uid, (width, height), tile) in ENTITIES.items()
        ],
        "tilesets": [tileset("Garden", GARDEN_TILES, "garden.png", 48, 16, TILE),
                     tileset("Player", PLAYER_TILES, "../player.png", 120, 32, 8)],
        "enums": [], "externalEnums": [], "levelFields": [],
    }


def layers() -> list[Json]:
    def layer(name: str, uid: int, kind: str, **more: object) -> Json:
        return {"__identifier": name, "__type": kind, "__cWid": COLUMNS, "__cHei": ROWS, "__gridSize": TILE,
                "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "iid": iid(uid),
                "levelId": GARDEN, "layerDefUid": uid, "pxOffsetX": 0, "pxOffsetY": 0, "visible": True,
                "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [], **more}

    cells = [(x, y, mark) for y, row in enumerate(LEVEL) for x, mark in enumerate(row)]
    texts = iter(SIGNS)
    entities: list[Json] = []
    tiles: list[Json] = []
    for x, y, mark in cells:
        if mark == "#":
            front = int(y + 1 < ROWS and LEVEL[y + 1][x] != "#")
            tiles.append({"px": [x * TILE, y * TILE], "src": [front * TILE, 0], "f": 0, "t": front,
                          "d": [y * COLUMNS + x], "a": 1})
        elif mark in ENTITIES:
            name, uid, (width, height), _ = ENTITIES[mark]
            fields = [{"__identifier": "text", "__type": "String", "__value": text, "defUid": TEXT,
                       "realEditorValues": [{"id": "V_String", "params": [text]}]}
                      for text in ([next(texts)] if mark == "S" else [])]
            entities.append({"__identifier": name, "__grid": [x, y], "__pivot": [0.5, 1], "__tags": [],
                             "__tile": tile_of(mark), "iid": iid(100 + len(entities)), "width": width,
                             "height": height, "defUid": uid, "px": [x * TILE + TILE // 2, (y + 1) * TILE],
                             "fieldInstances": fields})
    return [
        layer("Things", THINGS, "Entities", entityInstances=entities),
        layer("Hedges", HEDGES, "Tiles", gridTiles=tiles, __tilesetDefUid=GARDEN_TILES,
              __tilesetRelPath="garden.png"),
        layer("Walls", WALLS, "IntGrid", intGridCsv=[int(mark == "#") for _, _, mark in cells]),
    ]


def save_garden(folder: Path) -> None:
    abreast([hedge(False), hedge(True), sign()]).save(folder / "garden.png")
    level = {"identifier": "Garden", "iid": iid(GARDEN), "uid": GARDEN, "worldX": 0, "worldY": 0,
             "worldDepth": 0, "pxWid": COLUMNS * TILE, "pxHei": ROWS * TILE, "__bgColor": "#448845",
             "bgRelPath": "meadow.png", "bgPos": "Repeat", "bgPivotX": 0, "bgPivotY": 0,
             "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 128, 128]},
             "fieldInstances": [], "layerInstances": layers(), "__neighbours": []}
    project = {"iid": iid(0), "jsonVersion": "1.5.3", "nextUid": 20, "worldLayout": "Free",
               "defaultGridSize": TILE, "bgColor": "#40465B", "externalLevels": False, "defs": definitions(),
               "levels": [level], "worlds": []}
    (folder / "garden.ldtk").write_text(json.dumps(project, separators=(",", ":")) + "\n", "utf-8")
