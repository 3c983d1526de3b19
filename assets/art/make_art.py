"""Makes every file in assets/, or the folders that are named. It needs only Python:

    python3 assets/art/make_art.py [FOLDER ...]
"""

import sys
from importlib import import_module
from pathlib import Path
from random import Random

import landscape
import sprites
from palette import BLUE, GOLD, HAZE, PINE, RED

ASSETS = Path(__file__).resolve().parents[1]

# Each is a package beside this file, whose make(folder) fills the folder of the same name in assets/.
PACKAGES = [
    "adventure",
    "examples",
    "lights",
    "open_world",
    "platformer",
    "survivors",
    "tactics",
    "ui",
]


def make_scenery() -> None:
    pictures = {
        "gems-red": sprites.gems(RED),
        "gems-blue": sprites.gems(BLUE),
        "gems-gold": sprites.gems(GOLD),
        "player": sprites.player(),
        "bunnies": sprites.bunnies(),
        "trees": sprites.trees(Random(1)),
        "plants": sprites.plants(Random(2)),
        "night": landscape.night(Random(3)),
        "sky": landscape.sky(),
        "clouds": landscape.clouds(Random(4)),
        "peaks": landscape.mountains(Random(5), 96, 9, HAZE[4:7], snow=HAZE[6::2]),
        "ridges": landscape.mountains(Random(6), 56, 13, HAZE[2:5], snow=None),
        "far-woods": landscape.woods(Random(7), 13, 420, HAZE[0:3]),
        "near-woods": landscape.woods(Random(8), 34, 130, PINE[1:5]),
        "ground": landscape.ground(Random(9)),
        "reeds": landscape.reeds(Random(10)),
    }
    for name, canvas in pictures.items():
        canvas.save(ASSETS / f"{name}.png")


def main() -> None:
    folders = sys.argv[1:]
    if unknown := set(folders) - set(PACKAGES):
        sys.exit(f"there is no folder {min(unknown)}; choose from {', '.join(PACKAGES)}")
    if not folders:
        make_scenery()
    for name in folders or PACKAGES:
        (ASSETS / name).mkdir(exist_ok=True)
        import_module(name).make(ASSETS / name)


if __name__ == "__main__":
    main()
