"""Writes a project in the format of LDtk 1.5."""

import json
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sheet import Box

from .pixels import TILE, Point
from .plans import Field, Thing

Json = dict[str, object]
FIELD_TYPES = {str: "String", bool: "Bool", int: "Int"}
SOLIDS = (("wall", "#5D657D"), ("water", "#3287B8"))
COLOR = "#F7C548"


class Picture(NamedTuple):
    """A tileset, in the file of its name."""

    name: str
    size: Point
    grid: int = TILE


class Look(NamedTuple):
    """How the editor shows a kind of entity."""

    size: Point = (TILE, TILE)
    pivot: Point = (TILE // 2, TILE // 2)
    tile: tuple[Picture, Box] | None = None
    tags: tuple[str, ...] = ()


class Level(NamedTuple):
    name: str
    place: Point  # in levels
    values: Mapping[str, Sequence[int]]  # for each IntGrid layer
    tiles: Mapping[str, Mapping[Point, int]]  # for each layer, from back to front
    things: Sequence[tuple[Thing, Point]]  # each with its size


def nulls(names: str) -> Json:
    return dict.fromkeys(names.split())


def each(names: str, value: object) -> Json:
    return dict.fromkeys(names.split(), value)


class Project:
    """A GridVania world of levels of one size, which is given in cells."""

    def __init__(self, name: str, size: Point, color: str, tileset: Picture,
                 looks: Mapping[str, Look]) -> None:
        self.name, self.size, self.color, self.tileset, self.looks = name, size, color, tileset, looks
        self.uids: dict[tuple[str, ...], int] = {}

    def uid(self, *names: str) -> int:
        return self.uids.setdefault(names, len(self.uids) + 1)

    def iid(self, *names: object) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, repr((self.name, *names))))

    def tile_of(self, look: Look) -> Json | None:
        if not look.tile:
            return None
        return {"tilesetUid": self.uid("tileset", look.tile[0].name), **dict(zip("xywh", look.tile[1]))}

    def tileset_def(self, picture: Picture) -> Json:
        (width, height), grid = picture.size, picture.grid
        return {"__cWid": -(-width // grid), "__cHei": -(-height // grid), "identifier": picture.name.title(),
                "uid": self.uid("tileset", picture.name), "relPath": f"{picture.name}.png", "pxWid": width,
                "pxHei": height, "tileGridSize": grid, **each("spacing padding", 0),
                **each("tags enumTags customData savedSelections", []),
                **nulls("embedAtlas tagsSourceEnumUid cachedPixelData")}

    def layer_def(self, name: str, kind: str) -> Json:
        values = [{"value": number, "identifier": value, "color": color, "tile": None, "groupUid": 0}
                  for number, (value, color) in enumerate(SOLIDS, 1) if kind == "IntGrid"]
        return {"__type": kind, "identifier": name, "type": kind, "uid": self.uid("layer", name),
                "gridSize": self.tileset.grid if kind == "Tiles" else TILE, "intGridValues": values,
                "parallaxScaling": True,
                "tilesetDefUid": self.uid("tileset", self.tileset.name) if kind == "Tiles" else None,
                **each("displayOpacity inactiveOpacity", 1),
                **each("guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX parallaxFactorY", 0),
                **each("tilePivotX tilePivotY", 0), **each("hideInList useAsyncRender", False),
                **each("hideFieldsWhenInactive canSelectWhenInactive renderInWorldView", True),
                **each("requiredTags excludedTags uiFilterTags intGridValuesGroups autoRuleGroups", []),
                **nulls("doc uiColor autoSourceLayerDefUid autoTilesKilledByOtherLayerUid biomeFieldUid")}

    def field_def(self, kind: str, name: str, value: Field) -> Json:
        type_name = FIELD_TYPES[type(value)]
        return {"identifier": name, "__type": type_name, "type": f"F_{type_name}",
                "uid": self.uid("field", kind, name), "canBeNull": type_name != "Bool",
                "editorDisplayMode": "NameAndValue", "editorDisplayScale": 1, "editorDisplayPos": "Above",
                "editorLinkStyle": "StraightArrow", "allowedRefs": "OnlySame", "allowedRefTags": [],
                "isArray": False,
                **each("editorShowInWorld editorCutLongValues autoChainRef allowOutOfLevelRef", True),
                **each("editorAlwaysShow useForSmartColor exportToToc searchable symmetricalRef", False),
                **nulls("doc min max regex defaultOverride acceptFileTypes tilesetUid")}

    def entity_def(self, kind: str, fields: Mapping[str, Field]) -> Json:
        look = self.looks.get(kind, Look())
        tile = self.tile_of(look)
        return {"identifier": kind, "uid": self.uid("entity", kind), "tags": look.tags, "color": COLOR,
                "width": look.size[0], "height": look.size[1], "pivotX": look.pivot[0] / look.size[0],
                "pivotY": look.pivot[1] / look.size[1], "renderMode": "Tile" if tile else "Rectangle",
                "tilesetId": tile and tile["tilesetUid"], "tileRect": tile, "tileRenderMode": "FitInside",
                "nineSliceBorders": [], "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
                "fieldDefs": [self.field_def(kind, *field) for field in fields.items()], "tileOpacity": 1,
                **each("resizableX resizableY showName hollow", not tile), "allowOutOfBounds": True,
                **each("exportToToc keepAspectRatio", False), **each("maxCount fillOpacity", 0),
                "lineOpacity": int(not tile), **nulls("doc uiTileRect minWidth maxWidth minHeight maxHeight")}

    def entity(self, level: Level, thing: Thing, size: Point) -> Json:
        look = self.looks.get(thing.kind, Look())
        x, y = round((thing.x + 0.5) * TILE), round((thing.y + 0.5) * TILE)
        fields = [{"__identifier": name, "__type": FIELD_TYPES[type(value)], "__value": value, "__tile": None,
                   "defUid": self.uid("field", thing.kind, name),
                   "realEditorValues": [{"id": f"V_{FIELD_TYPES[type(value)]}", "params": [value]}]}
                  for name, value in thing.fields.items()]
        return {"__identifier": thing.kind, "__grid": [x // TILE, y // TILE], "__tags": look.tags,
                "__pivot": [look.pivot[0] / look.size[0], look.pivot[1] / look.size[1]],
                "__tile": self.tile_of(look), "__smartColor": COLOR,
                "iid": self.iid(level.name, thing.kind, x, y),
                "width": size[0], "height": size[1], "defUid": self.uid("entity", thing.kind), "px": [x, y],
                "fieldInstances": fields, "__worldX": level.place[0] * self.size[0] * TILE + x,
                "__worldY": level.place[1] * self.size[1] * TILE + y}

    def layer(self, level: Level, name: str, kind: str) -> Json:
        tiled = kind == "Tiles"
        grid = self.tileset.grid if tiled else TILE
        columns, width, height = self.tileset.size[0] // grid, *(cells * TILE // grid for cells in self.size)
        tiles = [{"px": [x * grid, y * grid], "src": [tile % columns * grid, tile // columns * grid], "f": 0,
                  "t": tile, "d": [y * width + x], "a": 1}
                 for (x, y), tile in level.tiles.get(name, {}).items()]
        return {"__identifier": name, "__type": kind, "__cWid": width, "__cHei": height,
                "__gridSize": grid, "__opacity": 1, "iid": self.iid(level.name, name),
                "__tilesetDefUid": self.uid("tileset", self.tileset.name) if tiled else None,
                "__tilesetRelPath": f"{self.tileset.name}.png" if tiled else None,
                "levelId": self.uid("level", level.name), "layerDefUid": self.uid("layer", name),
                "visible": kind != "IntGrid", "intGridCsv": level.values.get(name, []),
                "gridTiles": tiles, "overrideTilesetUid": None, **each("optionalRules autoLayerTiles", []),
                "entityInstances": [self.entity(level, *thing) for thing in level.things
                                    if kind == "Entities"],
                **each("__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed", 0)}

    def level(self, level: Level, levels: Sequence[Level], layers: Mapping[str, str]) -> Json:
        (column, row), width, height = level.place, self.size[0] * TILE, self.size[1] * TILE
        offsets = {other.name: (other.place[0] - column, other.place[1] - row) for other in levels}
        neighbours = [{"levelIid": self.iid(name), "dir": ("n", "", "s")[dy + 1] + ("w", "", "e")[dx + 1]}
                      for name, (dx, dy) in offsets.items() if max(abs(dx), abs(dy)) == 1]
        return {"identifier": level.name, "iid": self.iid(level.name), "uid": self.uid("level", level.name),
                "worldX": column * width, "worldY": row * height, "worldDepth": 0, "pxWid": width,
                "pxHei": height, **each("__bgColor __smartColor", self.color), "useAutoIdentifier": False,
                **each("bgPivotX bgPivotY", 0.5), **nulls("bgColor bgRelPath bgPos __bgPos externalRelPath"),
                "fieldInstances": [], "__neighbours": neighbours,
                "layerInstances": [self.layer(level, *layer) for layer in layers.items()]}

    def save(self, folder: Path, levels: Sequence[Level]) -> None:
        layers = {"Things": "Entities", **dict.fromkeys(reversed(list(levels[0].tiles)), "Tiles"),
                  **dict.fromkeys(levels[0].values, "IntGrid")}
        kinds: dict[str, dict[str, Field]] = {}
        for level in levels:
            for thing, _ in level.things:
                kinds.setdefault(thing.kind, {}).update(thing.fields)
        shown = (look.tile[0] for kind, look in self.looks.items() if kind in kinds and look.tile)
        tilesets = dict.fromkeys([self.tileset, *shown])
        definitions: Json = {
            "layers": [self.layer_def(*layer) for layer in layers.items()],
            "entities": [self.entity_def(*kind) for kind in kinds.items()],
            "tilesets": [self.tileset_def(picture) for picture in tilesets],
            **each("enums externalEnums levelFields", []),
        }
        project: Json = {
            "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
            "iid": self.iid(), "dummyWorldIid": self.iid("world"), "jsonVersion": "1.5.3",
            "appBuildId": 473703,
            "identifierStyle": "Capitalize", "worldLayout": "GridVania", "imageExportMode": "None",
            **each("worldGridWidth defaultLevelWidth", self.size[0] * TILE),
            **each("worldGridHeight defaultLevelHeight", self.size[1] * TILE),
            **each("defaultGridSize defaultEntityWidth defaultEntityHeight", TILE),
            **each("defaultPivotX defaultPivotY", 0.5), **each("bgColor defaultLevelBgColor", self.color),
            **each("externalLevels exportTiled simplifiedExport exportLevelBg backupOnSave", False),
            **each("toc customCommands flags worlds", []), "minifyJson": True, "backupLimit": 10,
            **nulls("pngFilePattern backupRelPath tutorialDesc"), "levelNamePattern": "Level_%idx",
            "defs": definitions,
            "levels": [self.level(level, levels, layers) for level in levels],
            "nextUid": len(self.uids) + 1,
        }
        (folder / f"{self.name}.ldtk").write_text(json.dumps(project, separators=(",", ":")) + "\n", "utf-8")
