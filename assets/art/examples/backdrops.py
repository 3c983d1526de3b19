"""What lies behind the examples: a meadow that is seen from above, and a valley from the side."""

from random import Random

import landscape
from canvas import Canvas
from palette import GOLD, HAZE, MEADOW, RED


def meadow() -> Canvas:
    """It repeats both ways."""
    size, rng = 128, Random(1)
    canvas = Canvas(size, size)
    canvas.box(0, 0, size, size, MEADOW[3])
    for column in range(8):
        for row in range(8):
            x, y = column * 16 + rng.randint(2, 13), row * 16 + rng.randint(2, 13)
            if rng.random() < 0.12:
                for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                    canvas.put(x + dx, y + dy, (RED[4], GOLD[5])[row % 2])
                canvas.put(x, y, GOLD[3])
            elif rng.random() < 0.7:
                blade = rng.choice((MEADOW[2], MEADOW[4]))
                for dx, height in ((-2, 2), (0, 3), (2, 2)):
                    canvas.box(x + dx, y + 1 - height, 1, height, blade)
    return canvas


def valley() -> Canvas:
    canvas = landscape.sky()
    canvas.box(0, 190, canvas.width, 50, HAZE[6])
    canvas.paste(landscape.mountains(Random(5), 96, 9, HAZE[4:7], snow=HAZE[6::2]), 0, 100)
    canvas.paste(landscape.mountains(Random(6), 56, 13, HAZE[2:5], snow=None), 0, 156)
    woods = landscape.woods(Random(7), 13, 420, HAZE[0:3])
    canvas.paste(woods, 0, canvas.height - woods.height)
    return canvas
