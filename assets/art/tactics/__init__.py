"""The art, map and sounds of the tactics game."""

from pathlib import Path

from . import buildings, ground, land, level, scenery, sounds, symbols, troops


def make(folder: Path) -> None:
    troops.save(folder)
    buildings.save(folder)
    symbols.save(folder)
    scenery.save(folder)
    valley = land.Valley()
    ground.save(folder, valley)
    level.save(folder, valley)
    sounds.save(folder)
