"""Draws every PNG file in assets/. It needs only Python: python3 assets/art/make_art.py"""

from pathlib import Path
from random import Random

import landscape
import sprites
from palette import BLUE, GOLD, HAZE, PINE, RED


def main() -> None:
    pictures = {
        "gems-red": sprites.gems(RED),
        "gems-blue": sprites.gems(BLUE),
        "gems-gold": sprites.gems(GOLD),
        "player": sprites.player(),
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
        canvas.save(Path(__file__).resolve().parents[1] / f"{name}.png")


if __name__ == "__main__":
    main()
