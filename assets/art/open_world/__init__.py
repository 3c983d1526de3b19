"""The open world's tiles, sprites and sounds."""

from pathlib import Path
from random import Random

from sheet import save_sheet

from .figures import figure_tags
from .grounds import save_grounds
from .sounds import save_sounds
from .things import litter, thing_tags


def make(folder: Path) -> None:
    save_grounds(folder)
    litter().save(folder / "litter.png")
    save_sheet(folder / "sprites", figure_tags() | thing_tags(Random(3)))
    save_sounds(folder)
