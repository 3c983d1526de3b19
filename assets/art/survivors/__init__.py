"""The art and sound of the game `survivors`."""

from pathlib import Path
from random import Random

from sheet import save_sheet

from . import creatures, graveyard, magic, sounds


def make(folder: Path) -> None:
    clips = creatures.clips() | magic.clips() | graveyard.clips(Random(1))
    save_sheet(folder / "sprites", clips, 320)
    graveyard.ground(Random(5)).save(folder / "ground.png")
    sounds.make(folder)
