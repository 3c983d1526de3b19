"""The lie of the land, from which both the picture and the map are made. Places are in cells."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from . import scenery

CELL, COLUMNS, ROWS = 16, 96, 56
WIDTH, HEIGHT = COLUMNS * CELL, ROWS * CELL
CLIFF = 20  # pixels high

Point = tuple[float, float]
Blob = tuple[float, float, float, float]  # the middle and the radii

RIVER = (
    (52, -3), (49, 5), (48, 11), (47.5, 15), (50, 21), (49, 26), (49, 30), (47, 36), (49, 42),
    (50, 47), (46, 59),
)
LAKES = ((18, 47, 6, 3.2), (14, 45, 3, 2.2), (70, 6, 4.5, 2.2))
BRIDGES = ((44, 9, 52, 13), (45, 26, 53, 31))  # left, top, right, bottom
FORD_ROWS = (43, 48)
MESAS = (
    (34, 19.5, 5.5, 3.6), (29, 18, 4.5, 2.6), (34, 38.5, 5.5, 3.6), (29.5, 40, 4, 2.4), (64, 20, 5, 3.2),
    (69, 19, 4, 2.2), (63, 38, 4.5, 3.2), (68, 39, 4.5, 2.4), (6, 8, 9, 6), (92, 4, 7, 5), (92, 55, 8, 4),
)
WOODS = (
    (34, 2, 8, 4.5), (34, 55, 8, 4.5), (19, 12, 4, 2.6), (5, 49, 6, 7), (60, 3, 5, 4),
    (60, 54, 7, 4), (91, 18, 6, 2.6), (91, 39, 6, 2.6), (25, 39, 2.4, 1.8), (74, 20, 2.5, 1.8),
    (56.5, 35, 1.6, 1.4), (24, 17, 2.4, 1.6),
)
ROADS = (
    ((12, 30), (16, 30.5), (22, 28.6), (29, 29.2), (36, 28.8), (44, 28.5), (54, 28.5), (62, 29.4),
     (72, 28), (80, 30.5), (86, 30.5)),
    ((18, 30), (20, 21), (25, 12.5), (33, 10.5), (43, 11), (53, 11), (62, 12), (72, 13.5), (80, 13.5)),
    ((18, 30), (20, 38), (26, 45), (34, 46.5), (44, 45.5), (55, 45.5), (64, 46), (73, 48), (80, 47.5)),
    ((80, 13.5), (78, 22), (78, 29.5), (77, 38), (75, 48)),
)
YARDS = ((12, 29.5, 4.6, 3), (86, 29.5, 5.5, 4), (80, 12.5, 4.5, 3), (80, 46.5, 4.5, 3))
FIELDS = ((5, 35, 10, 39), (11, 36, 16, 40), (9, 17, 15, 20))
# The class, and where the middle of its foot is.
SITES = (
    ("keep", 12.5, 28), ("stronghold", 86.5, 28), ("camp", 80.5, 11), ("camp", 80.5, 45),
    *(("lookout", x + 0.5, y + 0.5) for x, y in ((80, 25), (80, 33), (75, 10), (75, 16), (74, 44), (78, 50))),
)
HOUSES = (
    *((scenery.COTTAGE, x, y) for x, y in ((7, 24), (11, 23), (15, 24), (6, 29), (8, 33), (14, 34))),
    *((scenery.TENT, x, y) for x, y in ((90, 25), (91, 31), (85, 23), (87, 35))),
    *((scenery.TENT, x, y) for x, y in ((85, 11), (84, 15), (85, 45), (84, 49))),
)
MARKS = (("muster", 28, 29), ("crossing", 48, 11), ("crossing", 49, 28.5), ("crossing", 49.5, 45.5))


class Field:
    """A function of place, sampled every `step` pixels and blended in between."""

    def __init__(self, value: Callable[[float, float], float], step: int = 8) -> None:
        self.step = step
        self.samples = [
            [value(x / CELL, y / CELL) for x in range(0, WIDTH + step + 1, step)]
            for y in range(0, HEIGHT + 2 * CLIFF + 2 * step, step)
        ]
        self.rows: dict[int, list[float]] = {}

    def row(self, y: int) -> list[float]:
        if y not in self.rows:
            index, down = divmod(max(y, 0), self.step)
            above, below = self.samples[index], self.samples[index + 1]
            line = [a + (b - a) * down / self.step for a, b in zip(above, below)]
            shares = [across / self.step for across in range(self.step)]
            self.rows[y] = [a + (b - a) * share for a, b in zip(line, line[1:]) for share in shares]
        return self.rows[y]

    def at(self, x: float, y: float) -> float:
        return self.row(int(y))[int(x)]


def noise(seed: int, size: float) -> Callable[[float, float], float]:
    """Smooth hills from -1 to 1, `size` cells apart."""
    random = Random(seed)
    table = [[random.uniform(-1, 1) for _ in range(64)] for _ in range(64)]

    def value(x: float, y: float) -> float:
        (column, u), (row, v) = divmod(x / size, 1), divmod(y / size, 1)
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        (a, b), (c, d) = ([table[int(row + j) % 64][int(column + i) % 64] for i in (0, 1)] for j in (0, 1))
        return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v

    return value


def to_line(x: float, y: float, points: Sequence[Point]) -> float:
    nearest = math.inf
    for (ax, ay), (bx, by) in zip(points, points[1:]):
        dx, dy = bx - ax, by - ay
        along = max(0, min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
        nearest = min(nearest, math.hypot(x - ax - dx * along, y - ay - dy * along))
    return nearest


def to_blobs(x: float, y: float, blobs: Sequence[Blob]) -> float:
    return min((math.hypot((x - cx) / rx, (y - cy) / ry) - 1) * min(rx, ry) for cx, cy, rx, ry in blobs)


def to_border(x: float, y: float) -> float:
    return min(x, y, COLUMNS - x, ROWS - 1 - y)


def to_roads(x: float, y: float) -> float:
    return min(to_line(x, y, road) for road in ROADS)


def within(x: float, y: float, boxes: Sequence[tuple[int, int, int, int]]) -> bool:
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in boxes)


class Valley:
    """Each field is the distance in pixels to the edge of something, and negative inside it."""

    def __init__(self) -> None:
        wide, fine = noise(1, 2.6), noise(2, 0.9)

        def rough(distance: Callable[[float, float], float], by: float) -> Field:
            return Field(lambda x, y: (distance(x, y) + by * (wide(x, y) + 0.45 * fine(x, y))) * CELL)

        self.water = rough(lambda x, y: min(to_line(x, y, RIVER) - 2.5, to_blobs(x, y, LAKES)), 0.4)
        self.mesa = rough(lambda x, y: to_blobs(x, y, MESAS), 0.6)
        self.wood = rough(lambda x, y: min(to_blobs(x, y, WOODS), to_border(x, y) - 2), 0.6)
        self.road = rough(lambda x, y: min(to_blobs(x, y, YARDS), to_roads(x, y) - 0.95), 0.25)
        self.props = sorted(self.plant(Random(3)), key=lambda prop: prop[2])

    def ground(self, column: int, row: int) -> str:
        """One of "blocked", "road", "ford" and "grass"."""
        x, y = (column + 0.5) * CELL, (row + 0.5) * CELL
        if within(column, row, BRIDGES):
            return "road"
        if self.water.at(x, y) < 5 and FORD_ROWS[0] <= row < FORD_ROWS[1] and 40 < column < 60:
            return "ford"
        housed = any(row == top - 1 and left - 1 <= column <= left for _, left, top in HOUSES)
        rock = min(self.mesa.at(x, y), self.mesa.at(x, y + CLIFF))
        if housed or min(self.water.at(x, y), rock) < 5 or self.wood.at(x, y) < 0:
            return "blocked"
        return "road" if self.road.at(x, y) < 0 else "grass"

    def plant(self, random: Random) -> Iterator[tuple[int, int, int]]:
        """Each prop's picture, and the pixel that it stands on."""
        kinds = noise(4, 7)
        yield from ((kind, x * CELL, y * CELL - 2) for kind, x, y in HOUSES)
        for row in range(HEIGHT // 13 + 1):
            for column in range(WIDTH // 17):
                x, y = column * 17 + row % 2 * 8 + random.randint(0, 7), row * 13 + random.randint(0, 6)
                rock, top = self.mesa.at(x, y), self.mesa.at(x, y + CLIFF)
                on_cliff = min(rock, top) < 4 and top > -9
                sheltered = min(self.wood.at(x, y), rock) < 14
                if self.water.at(x, y) < 7 or on_cliff or within(x / CELL, y / CELL, FIELDS):
                    continue
                east = x / CELL + random.uniform(-8, 8) > 64
                if (self.wood.at(x, y) < -2 and top > 0) or (top < -12 and random.random() < 0.2):
                    broad = scenery.MAPLES if east else scenery.OAKS
                    conifer = kinds(x / CELL, y / CELL) + random.uniform(-0.4, 0.4) > 0
                    yield random.choice(scenery.PINES if conifer else broad), x, y
                elif self.road.at(x, y) > 5 and random.random() < (0.2 if sheltered else 0.012):
                    small = (scenery.TOTEM, scenery.DEAD_TREE) if east else scenery.BUSHES * 2
                    yield random.choice(scenery.ROCKS + small), x, y
