"""Smooth fields and repeating patterns, from which the ground is painted."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .pixels import TILE

Field = list[list[float]]
PERIOD = 96  # of the patterns, in pixels


def smooth(grid: Sequence[Sequence[float]], scale: int = TILE) -> Field:
    """Enlarges a grid along cubic B-splines, which rounds its corners off."""
    def stretched(lines: Sequence[Sequence[float]]) -> Field:
        result = []
        for at in range(len(lines) * scale):
            index, t = divmod((at + 0.5) / scale - 0.5, 1)
            p, q, s = (1 - t) ** 3 / 6, (3 * t ** 3 - 6 * t * t + 4) / 6, t ** 3 / 6
            r = 1 - p - q - s
            near = (lines[max(0, min(len(lines) - 1, int(index) + step))] for step in (-1, 0, 1, 2))
            result.append([p * a + q * b + r * c + s * d for a, b, c, d in zip(*near)])
        return result

    return stretched(list(zip(*stretched(list(zip(*grid))))))


def share(rows: Sequence[str], marks: str) -> Field:
    """For each pixel, 1 deep in the cells that have one of the marks, and a half at their edge."""
    return smooth([[float(mark in marks) for mark in row] for row in rows])


def ripple(rng: Random, scale: int) -> Field:
    """A pattern of noise from about -1 to 1."""
    count = PERIOD // scale
    grid = [[rng.uniform(-1.6, 1.6) for _ in range(count)] * 3 for _ in range(count)] * 3
    return [row[PERIOD:2 * PERIOD] for row in smooth(grid, scale)[PERIOD:2 * PERIOD]]


class Chip(NamedTuple):
    """A pixel of a stone."""

    dx: int  # to the stone's middle
    dy: int
    gap: float  # how far the next stone is, in pixels
    tone: float  # of the whole stone, from -1 to 1


def stones(rng: Random, width: int, height: int) -> list[list[Chip]]:
    """A pattern of irregular stones of about one size."""
    columns, rows = PERIOD // width, PERIOD // height
    seeds = [[(rng.uniform(0.2, 0.8), rng.uniform(0.1, 0.9), rng.uniform(-1, 1)) for _ in range(columns)]
             for _ in range(rows)]

    def chip(x: int, y: int) -> Chip:
        near = []
        for row in range(y // height - 1, y // height + 2):
            for column in range(x // width - 2, x // width + 2):
                u, v, tone = seeds[row % rows][column % columns]
                dx, dy = (column + u + row % 2 / 2) * width - x, (row + v) * height - y
                near.append((math.hypot(dx, dy * width / height), round(dx), round(dy), tone))
        (first, dx, dy, tone), second = sorted(near)[:2]
        return Chip(dx, dy, second[0] - first, tone)

    return [[chip(x, y) for x in range(PERIOD)] for y in range(PERIOD)]
