"""The art and sound of the game `survivors`."""

from pathlib import Path
from random import Random

from . import creatures, graveyard, magic, sounds
from .pixels import save_sheet


def make(folder: Path) -> None:
    save_sheet(folder / "sprites.json", creatures.clips() | magic.clips() | graveyard.clips(Random(1)))
    graveyard.ground(Random(5)).save(folder / "ground.png")
    magic.darkness().save(folder / "darkness.png")
    sounds.make(folder)
