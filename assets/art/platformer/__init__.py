"""The platformer's pictures, level and sounds."""

from pathlib import Path
from random import Random

from sheet import save_sheet

from .backdrop import backdrops
from .creatures import creature_tags
from .fox import fox_tags
from .plants import plant_tags
from .props import prop_tags
from .sounds import save_sounds
from .tmx import save_map
from .valley import valley


def make(folder: Path) -> None:
    save_sheet(folder / "actors", fox_tags() | creature_tags() | prop_tags())
    save_sheet(folder / "scenery", plant_tags(Random(1)))
    for name, canvas in backdrops().items():
        canvas.save(folder / f"valley-{name}.png")
    save_map(folder / "valley.tmx", valley())
    save_sounds(folder)
