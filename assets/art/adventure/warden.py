"""The stone warden, who keeps the flame behind the bars of his chest."""

import math
from random import Random
from typing import NamedTuple

from canvas import Canvas, shade
from lights.glows import flame
from palette import BLUE, GOLD, LEAF, RED, STONE, Color, ramp
from sheet import Tag

from .pixels import LEGEND, Point, both_halves, drawn, grounded, inside, line, oval, recolored, rimmed, stamp

SIZE, PIVOT = 80, (40, 62)
ROCK = (STONE[1], (77, 83, 107), STONE[2], (113, 122, 144), STONE[3], STONE[4])
PALE = ramp("4f5878 6f7d96 8fa0b0 b2c2c6 d2ddd8 f4f7ec")  # so that he stands out in his dark lair
HEAD = both_halves("""
    x........x
    xv......xx
    xv..x...xv
    xvu.xv.xvY
    vxvvxvvxYz
    uvvvvvvvuy
    tuuuuuuuuu
    uxxxvvvvxx
    uvssxxvvvx
    uvsCcssuvx
    uvscBBcsvx
    uvvssssuvx
    tuvvvvuuuu
    tuuvvvvvtt
    .tuvssssss
    .tuvsvsvsv
    .ttuvvvvvv
    ..tttuuuuu
""")
GLOW = (LEGEND["B"], LEGEND["c"], LEGEND["C"])
EYES: dict[str, tuple[Color, ...]] = {
    "awake": GLOW, "dark": (STONE[0], STONE[1], STONE[1]), "dim": BLUE[1:4], "angry": (RED[3], *GOLD[3::2])}


def stone(corners: str, seed: int, moss: int = 0) -> Canvas:
    """A bevelled, pitted block, with moss down to a row."""
    rng, points = Random(seed), list(inside(corners))
    body = set(points)
    canvas = Canvas(max(x for x, _ in points) + 1, max(y for _, y in points) + 1)
    drips = [moss + rng.randint(-2, 1) for _ in range(canvas.width)]
    for x, y in points:
        level = 0.78 - 0.2 * x / canvas.width - 0.3 * y / canvas.height
        level += 0.25 * ((x - 1, y - 2) not in body) - 0.3 * ((x + 2, y + 2) not in body)
        mossy = moss and y < drips[x // 2]
        canvas.put(x, y, shade(LEAF[:5] if mossy else ROCK, level - 0.2 * (rng.random() < 0.06), x, y, 0))
    return rimmed(canvas)


def fist(side: int) -> Canvas:
    canvas = stone("3,0 12,0 15,4 15,13 13,16 2,16 0,13 0,4", side)
    for x in (4, 8, 12):
        line(canvas, (x, 11), (x, 15), STONE[0])
        line(canvas, (x + 1, 11), (x + 1, 13), STONE[3])
    stamp(canvas, "BcBBcCcBBcB .B..B.B..B.", 3, 6)
    return canvas


class Pose(NamedTuple):
    sink: int = 0
    fists: tuple[Point, Point] = ((25, 48), (25, 48))  # each from the middle line, outwards, and from the top
    feet: Point = (0, 0)  # how far each is lifted
    nod: Point = (0, 0)
    eyes: str = "awake"
    fire: float | None = 0  # the phase of the flame
    spread: int = 0  # how far the stones have rolled apart


def warden(pose: Pose) -> Canvas:
    canvas = Canvas(SIZE, SIZE)

    def place(part: Canvas, x: int, y: int) -> None:
        canvas.paste(part, 40 + x - part.width // 2, min(y, 66 - part.height // 2) - part.height // 2)

    for side, lift in zip((-1, 1), pose.feet):
        place(stone("2,0 9,0 9,7 11,9 11,13 0,13 0,9 2,7", 3), side * (8 + pose.spread), 58 - lift)
    place(stone("0,0 22,0 20,8 2,8", 4), 0, 50 + pose.sink)
    chest = stone("4,0 28,0 32,5 30,16 24,24 8,24 2,16 0,5", 5)
    oval(chest, 17, 15, 8, 8, STONE[4])
    oval(chest, 17.4, 15.4, 7.4, 7.4, STONE[1])
    oval(chest, 17, 15, 6, 6.4, STONE[0] if pose.fire is None else RED[1])
    if pose.fire is not None:
        chest.paste(flame(12, 14, pose.fire), 11, 7)
    for x in (14, 19):
        line(chest, (x, 9), (x, 20), STONE[0])
    stamp(chest, "Bc. .B. .cB ..B", 5, 12)
    stamp(chest, ".cB .B. Bc. B..", 26, 12)
    place(chest, 0, 37 + pose.sink)
    for side, (x, y) in zip((-1, 1), pose.fists):
        top = 29 + pose.sink
        place(stone("1,0 8,0 9,5 8,11 1,11 0,5", 6), side * ((20 + x) // 2 + 2), (top + y) // 2)
        shoulder = stone("4,0 12,0 16,4 16,11 12,14 3,14 0,10 0,4", 8 + side, 5)
        place(shoulder, side * (19 + pose.spread), top)
    head = drawn(HEAD)
    head.pixels = {(x, y): ROCK[max(0, ROCK.index(color) - 1)] if x > 10 and color in ROCK else color
                   for (x, y), color in head.pixels.items()}
    place(rimmed(head), pose.nod[0], 20 + pose.sink + pose.nod[1])
    for side, (x, y) in zip((-1, 1), pose.fists):
        place(fist(side), side * x, y)
    return grounded(recolored(canvas, dict(zip(GLOW + ROCK, EYES[pose.eyes] + PALE))), 40, 63, 27, 7)


def held(x: int, y: int) -> tuple[Point, Point]:
    return (x, y), (x, y)


def dazed(turn: float) -> Canvas:
    canvas = warden(Pose(7, held(27, 57), nod=(round(2 * math.sin(turn)), 2), eyes="dim", fire=turn))
    for star in range(3):
        angle = (turn + math.tau * star) / 3
        x, y = 38 + round(15 * math.cos(angle)), 13 + round(4 * math.sin(angle))
        stamp(canvas, "..Y.. .YzY. YzZzY .YzY. ..Y..", x, y)
    return canvas


def casting(x: int, y: int, sink: int, charge: float) -> Canvas:
    canvas = warden(Pose(sink, held(x, y), nod=(0, -1), eyes="angry", fire=charge))
    for side in (-1, 1) if charge else ():
        canvas.ball(40 + side * x, y - 11, charge, charge, (RED[3], *GOLD[2:]), 0.3)
    return canvas


def warden_tags() -> dict[str, Tag]:
    asleep = Pose(9, held(19, 57), nod=(0, 4), eyes="dark")
    wake = [asleep._replace(eyes="dim"), asleep._replace(eyes="awake", nod=(1, 3), fire=1),
            Pose(6, held(22, 56), nod=(-1, 1), fire=2), Pose(2, held(25, 50), fire=3),
            Pose(-2, held(29, 28), nod=(0, -2), eyes="angry", fire=4), Pose(fire=5)]
    walk = [Pose(-abs(round(2 * swing)), ((25, 48 + round(3 * swing)), (25, 48 - round(3 * swing))),
                 (max(0, round(4 * swing)), max(0, -round(4 * swing))), (round(swing), 0), fire=turn)
            for turn in (math.tau * n / 6 for n in range(6)) for swing in [math.sin(turn)]]
    slam = [Pose(0, held(28, 34), eyes="angry"), Pose(-3, held(20, 12), eyes="angry", fire=1),
            Pose(-4, held(13, 9), nod=(0, 1), eyes="angry", fire=2),
            Pose(8, held(10, 66), nod=(0, 4), eyes="angry", fire=3),
            Pose(7, held(10, 66), nod=(0, 3), fire=4), Pose(3, held(20, 55), nod=(0, 1), fire=5)]
    die = [Pose(-1, held(29, 30), nod=(-2, -2), eyes="angry"), Pose(0, held(28, 36), nod=(2, -1), fire=2),
           Pose(3, held(27, 50), nod=(-2, 0), eyes="angry", fire=4),
           Pose(8, held(28, 58), nod=(1, 3), eyes="dim", fire=5, spread=1),
           Pose(14, held(29, 61), nod=(3, 9), eyes="dark", fire=None, spread=3),
           Pose(18, held(30, 63), nod=(7, 24), eyes="dark", fire=None, spread=5)]
    cast = [casting(26, 42, 1, 0), casting(28, 32, 0, 2.5), casting(29, 26, -2, 5), casting(22, 44, 2, 0),
            casting(25, 47, 1, 0)]
    blow = (18, 54, 44, 26)
    return {
        "warden_sleep": Tag([warden(asleep._replace(fire=n * math.tau / 4)) for n in range(4)], 220, True,
                            PIVOT),
        "warden_wake": Tag(list(map(warden, wake)), (350, 350, 180, 160, 600, 200), False, PIVOT),
        "warden_walk": Tag(list(map(warden, walk)), 150, True, PIVOT),
        "warden_slam": Tag(list(map(warden, slam)), (150, 150, 300, 80, 160, 260), False, PIVOT,
                           {"fist": {3: blow, 4: blow}}),
        "warden_cast": Tag(cast, (140, 200, 300, 200, 160), False, PIVOT),
        "warden_stunned": Tag([dazed(n * math.tau / 4) for n in range(4)], 140, True, PIVOT),
        "warden_die": Tag(list(map(warden, die)), (220, 220, 260, 260, 140, 600), False, PIVOT),
    }
