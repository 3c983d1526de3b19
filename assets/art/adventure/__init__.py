"""The adventure's pictures, maps and sounds."""

from pathlib import Path
from random import Random

from sheet import save_sheet

from .effects import effect_tags
from .items import icon_tags, pickup_tags
from .levels import SPRITES_WIDTH, save_barrow, save_overworld, save_scenery
from .monsters import monster_tags
from .people import people_tags
from .pixels import save_normals
from .portraits import portrait_tags
from .props import prop_tags
from .sounds import save_sounds
from .title import seascape
from .warden import warden_tags


def make(folder: Path) -> None:
    sprites = people_tags() | monster_tags() | warden_tags() | effect_tags() | prop_tags() | pickup_tags()
    save_sheet(folder / "sprites", sprites, SPRITES_WIDTH)
    save_normals(folder / "sprites-normals.png", sprites, SPRITES_WIDTH)
    save_sheet(folder / "icons", icon_tags() | portrait_tags(), 208)
    seascape(Random(1), lit=False).save(folder / "title.png")
    seascape(Random(1), lit=True).save(folder / "ending.png")
    looks = save_scenery(folder, sprites)
    save_overworld(folder, looks)
    save_barrow(folder, looks)
    save_sounds(folder)
