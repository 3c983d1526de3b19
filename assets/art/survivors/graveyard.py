"""The ground, and what stands on it."""

import math
from collections.abc import Callable
from random import Random

from canvas import Canvas, shade
from palette import GOLD, MOSS, NIGHT, PINE, STONE, VIOLET
from sheet import Tag

from .magic import dimmed
from .pixels import OUTLINE, drawn, figure, mirrored, outlined

GROUND_SIZE = 512
WORN_STONE = dimmed(STONE[1:3], 4)[1]

GRAVES = ("""
    ...nooon...
    .noonnnnmm.
    .onnnnnnmd.
    nonnndnnmmd
    nonndddnmmd
    nonnndnnmmd
    nnnnndnnmmd
    nnnnnnnnmmd
    nnddndddmmd
    Lnnnnnnmmdd
    lLnnmmmLmdd
    lllLmmlllld
""", """
    ....oon....
    ....onm....
    ....onm....
    .oooonnnnm.
    .onnnnnmmd.
    .mmmnnmddd.
    ....onm....
    ....onm....
    ....nnm....
    ....Lnm....
    ...lLmmd...
    ..onnnnmd..
    .nnLmmmmdd.
    lLlllmdllld
""", """
    .ooon......
    onnnnm...n.
    onnnnmd.nmd
    onddndnnmmd
    onnnnndnmmd
    nndddnndmmd
    nLnnnnnmmdd
    lLLnmmmmLld
    llllmmdllld
""")
LAMP = mirrored("....m ...dm ..dmn .dmmn .d... .d... .d... .d... ..ddm ...dm")
POST = "....md... " * 11 + "...nmdd.. ..nmmddK."
FLAMES = ("GyYyG yYWYy yWWWy GYWYG", "gGyGg GyWyG yYWYy GyWyG", "GYyGg yWYyG yYWYy GYWYG")
LITTER = (".I...... IWI..P.. .I..PIP. .l...P.. il...l.. .i..il..", "c.....c .c.C.c. .l.l.l. ..lil..",
          ".BcB.... BcCcB... ..n..Bc. ..m...m.", "n....n .nmmn. m....m", "l..L... l.l..l. .ll.l.l .ilili.",
          "..L..l l.l.l. .lil..", ".mn... dmmd.m .KK..d", ".gG.l.. gGyGg.. gGgGg.. .hhh...")
BLADES = (((0, 0), (-1, -1), (2, 0), (2, -1), (3, -2)), ((0, 0), (0, -1), (2, 0)))


def noise(random: Random, cells: int) -> Callable[[float, float], float]:
    """Smooth values from 0 to 1 that repeat with the ground."""
    grid = [[random.random() for _ in range(cells)] for _ in range(cells)]

    def at(x: float, y: float) -> float:
        (column, u), (row, v) = divmod(x * cells / GROUND_SIZE, 1), divmod(y * cells / GROUND_SIZE, 1)
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        top, bottom = (line[int(column) % cells] * (1 - u) + line[int(column + 1) % cells] * u
                       for line in (grid[int(row) % cells], grid[int(row + 1) % cells]))
        return top * (1 - v) + bottom * v

    return at


def cobble(canvas: Canvas, left: int, top: int, width: int, random: Random) -> None:
    face = random.choice((STONE[1], STONE[1], STONE[1], MOSS[3]))
    canvas.box(left, top + 1, width, 4, MOSS[0])
    canvas.box(left, top + 1, width, 2, face)
    canvas.box(left + 1, top, width - 2, 4, face)
    if random.random() < 0.4:
        canvas.box(left + 1, top, width - 3, 1, WORN_STONE)


def ground(random: Random) -> Canvas:
    """Turf in patches, with the remains of two paved paths that cross in the middle."""
    canvas = Canvas(GROUND_SIZE, GROUND_SIZE, wraps=True)
    broad, fine, grain = noise(random, 6), noise(random, 22), noise(random, 128)
    middle = GROUND_SIZE // 2
    bends = [middle + 16 * math.sin(turn) - 9 * math.sin(2 * turn)
             for turn in (math.tau * along / GROUND_SIZE for along in range(GROUND_SIZE + 4))]

    def height(x: int, y: int) -> float:
        return 0.55 * broad(x, y) + 0.3 * fine(x, y * 2) + 0.15 * grain(x * 2, y)

    def off_path(x: int, y: int) -> float:
        return min(abs(y - bends[x]), abs(x - bends[y]) * 0.8) + 10 * fine(x, y)

    for x, y in canvas.points():
        bare = off_path(x, y) + 8 * grain(x, y) < 24
        canvas.put(x, y, MOSS[1] if bare else shade(MOSS[1:5], 1.5 * height(x, y) - 0.2, x, y, dither=0.2))
    for _ in range(3200):
        x, y = random.randrange(GROUND_SIZE), random.randrange(3, GROUND_SIZE)
        step = MOSS.index(canvas.pixels[x, y])
        if 1 < step < len(MOSS) - 1:
            for dx, dy in random.choice(BLADES):
                canvas.put(x + dx, y + dy, MOSS[step + 1])
    for top in range(0, GROUND_SIZE - 4, 5):
        left = random.randrange(5)
        while left < GROUND_SIZE - 4:
            width = random.randint(5, 8)
            if off_path(left + 3, top + 2) < random.uniform(8, 22):
                cobble(canvas, left, top, width, random)
            left += width + 1
    return canvas


def circle(random: Random) -> Canvas:
    """The paved ring in which the night begins."""
    canvas = Canvas(132, 100)
    faces = [random.choice((STONE[1], STONE[1], WORN_STONE)) for _ in range(97)]
    for x, y in canvas.points():
        u, v = x - 65.5, (y - 49.5) * 1.33
        reach, turn = math.hypot(u, v), math.atan2(v, u) / math.tau % 1
        course = int(reach / 11)
        along = turn * (1 + course * 6) + course * 0.37
        joint = reach % 11 < 1.3 or (course > 0 and along % 1 * math.tau * reach / (1 + course * 6) < 1.2)
        if course < 6:
            canvas.put(x, y, MOSS[0] if joint else faces[(course * 31 + int(along)) % len(faces)])
        star = 21 + 20 * abs(turn * 8 % 1 * 2 - 1) ** 2
        if abs(reach - 44.5) < 0.8 or abs(reach - star) < 1.1:
            canvas.put(x, y, GOLD[1])
    return canvas


def pine(random: Random, height: int) -> Canvas:
    canvas = Canvas(height * 2 // 3 | 1, height)
    middle = canvas.width // 2
    canvas.paste(drawn(" .uwD." * 7 + " uwwDD"), middle - 2, height - 9)
    tiers = height // 10
    for tier in reversed(range(tiers)):
        top, spread = 1 + tier * (height - 22) // (tiers - 1), (middle - 1) * (tier + 1.3) / (tiers + 0.3)
        for dx in range(-int(spread), int(spread) + 1):
            hem = 14 - round(3 * (dx / spread) ** 2) + (dx + tier) % 3 - random.randrange(2)
            for dy in range(round(11 * abs(dx) / spread), hem):
                level = 0.2 - 0.33 * dx / spread + 0.5 * dy / hem + 0.12 * ((dx + dy // 3) % 3 == 0)
                canvas.put(middle + dx, top + dy, shade(PINE, level, dx, dy))
            canvas.put(middle + dx, top + hem, PINE[0])
    canvas.outline(OUTLINE)
    return canvas


def willow(random: Random) -> Canvas:
    """A tree in violet leaf."""
    canvas = Canvas(45, 50)
    canvas.paste(drawn(" ..UuwwD.." * 5 + " ...UuwD.." * 7 + " ..UuuwwD. .UuwuwDwD uw.uwD..D"), 18, 34)
    tufts = [(22 + 14 * math.cos(a) * r, 19 + 11 * math.sin(a) * r)
             for a, r in ((n * 2.4, math.sqrt((n + 0.5) / 30)) for n in range(30))]
    for x, y in sorted(tufts, key=lambda tuft: -tuft[1]):
        canvas.ball(x, y, random.uniform(5, 7), 5, VIOLET[:5], lift=(22 - x) / 90 + (17 - y) / 55 - 0.1)
    canvas.outline(OUTLINE)
    return canvas


def shadow() -> Canvas:
    canvas = Canvas(24, 10)
    canvas.ball(12, 5, 12, 5, NIGHT[:1])
    return canvas


def clips(random: Random) -> dict[str, Tag]:
    return {
        "lamp": Tag([figure(11, 25, (LAMP, 1, 1), (POST, 1, 11), (flame, 3, 5)) for flame in FLAMES], 130),
        "grave": Tag([outlined(text) for text in GRAVES]),
        "litter": Tag([drawn(text) for text in LITTER]),
        "shadow": Tag([shadow()]),
        "tree": Tag([pine(random, 46), pine(random, 58), pine(random, 52), willow(random)]),
        "circle": Tag([circle(random)]),
    }
