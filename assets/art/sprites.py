"""Gems, the player, bunnies and what grows in the meadow."""

import math
import random

from canvas import LIGHT, Canvas, abreast, shade
from palette import BLUE, FUR, GOLD, INK, LEAF, PINE, RED, SKIN, STONE, WHITE, WOOD, Ramp

Point = tuple[float, float]

GEM_SIZE = 48


def ring(radii: list[float]) -> list[Point]:
    """Corners at even angles, clockwise from the top. sandbox/art.cpp builds the same collision shapes."""
    step = math.tau / len(radii)
    return [(radius * math.sin(i * step), -radius * math.cos(i * step)) for i, radius in enumerate(radii)]


def gem(corners: list[Point], colors: Ramp, table: float) -> Canvas:
    """A cut stone: one facet for each edge, around a flat top that reaches `table` of the way out."""
    canvas = Canvas(GEM_SIZE, GEM_SIZE)
    half = GEM_SIZE / 2
    for x, y in canvas.points():
        u, v = (x + 0.5 - half) / (half - 1), (y + 0.5 - half) / (half - 1)
        for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1]):
            area = ax * by - ay * bx
            along_a, along_b = (u * by - v * bx) / area, (ax * v - ay * u) / area
            reach = along_a + along_b
            if min(along_a, along_b) < -1e-9 or reach > 1:
                continue
            facing = ((by - ay) * LIGHT[0] + (ax - bx) * LIGHT[1]) / math.hypot(bx - ax, by - ay)
            if reach < table - 0.07:
                level = 0.8 if abs(u + v + 0.2) < 0.11 else 0.55 - 0.2 * (u + v)
            elif reach < table:
                level = 0.75 + 0.3 * facing
            else:
                level = 0.42 + 0.42 * facing + 0.12 * (along_a - along_b)
            canvas.put(x, y, shade(colors[1:], level, x, y))
    canvas.outline(colors[0])
    return canvas


def gems(colors: Ramp) -> Canvas:
    """A round, a square, a six-sided and a star-shaped gem."""
    orb = Canvas(GEM_SIZE, GEM_SIZE)
    orb.ball(24, 24, 23, 23, colors[1:], lift=-0.08)
    orb.ball(16, 14, 5, 4, colors[-2:], lift=0.4)
    orb.outline(colors[0])
    square: list[Point] = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    cuts = [(square, 0.62), (ring([1] * 6), 0.58), (ring([1, 0.5] * 5), 0.0)]
    return abreast([orb] + [gem(corners, colors, table) for corners, table in cuts])


def player_frame(stride: float, bob: int) -> Canvas:
    canvas = Canvas(24, 32)
    canvas.ball(10.5 - 3 * stride, 29, 3, 2, WOOD[:4])
    canvas.ball(6, 20 - bob, 4, 5, GOLD[:5])  # the pack
    canvas.ball(12, 22 - bob, 5.5, 6, BLUE[1:5])
    canvas.ball(13.5 + 3 * stride, 29, 3, 2, WOOD[1:5])
    canvas.ball(12 - 3 * stride, 23 - bob, 2, 2, SKIN[2:])
    canvas.ball(12, 11 - bob, 8.5, 7.5, RED[1:5], lift=0.1)  # the hood, and its tip
    canvas.ball(4.5, 6 - bob, 3, 2.5, RED[1:5])
    canvas.ball(14.5, 12.5 - bob, 5.5, 4.5, SKIN[2:], lift=0.1)
    canvas.box(13, 11 - bob, 1, 3, INK)
    canvas.box(17, 11 - bob, 1, 3, INK)
    canvas.outline(INK)
    return canvas


def player() -> Canvas:
    """Standing, then four steps of a walk to the right."""
    return abreast([player_frame(*pose) for pose in ((0, 0), (1, 0), (0, 1), (-1, 0), (0, 1))])


def bunny(fur: Ramp) -> Canvas:
    """It sits and faces right."""
    canvas = Canvas(32, 32)
    canvas.ball(5, 24, 3.5, 3.5, STONE[-2:], lift=0.3)  # the tail
    canvas.ball(23, 7.5, 2.2, 6.5, fur, lift=-0.1)  # the far ear
    canvas.ball(14, 23, 9, 7.5, fur, lift=0.1)
    canvas.ball(14, 29, 5.5, 2, fur, lift=0.2)  # the feet
    canvas.ball(23, 28, 2.5, 3, fur, lift=0.15)
    canvas.ball(17.5, 7.5, 2.8, 6.5, fur, lift=0.2)
    canvas.ball(17.9, 8, 1.1, 4.5, RED[4:5])
    canvas.ball(22, 17, 7, 5.8, fur, lift=0.25)
    canvas.box(23, 15, 2, 3, INK)
    canvas.put(23, 15, WHITE)
    canvas.box(28, 17, 2, 2, RED[3])
    canvas.outline(INK)
    return canvas


def bunnies() -> Canvas:
    """A white, a grey, a brown and a ginger one."""
    return abreast([bunny(fur) for fur in (STONE[3:], STONE[1:5], WOOD[2:], FUR[2:])])


def foliage(canvas: Canvas, center: Point, radii: Point, colors: Ramp, rng: random.Random) -> None:
    """A dark mass under clumps of leaves, which are brighter towards the light."""
    canvas.ball(*center, radii[0] * 0.8, radii[1] * 0.8, colors[1:3])
    spots = [(rng.uniform(0, math.tau), rng.random() ** 0.35) for _ in range(int(radii[0] * 2))]
    for v, u in sorted(((far * math.sin(turn), far * math.cos(turn)) for turn, far in spots), reverse=True):
        size = rng.uniform(0.14, 0.22) * radii[0] + 1.5
        x, y = center[0] + u * (radii[0] - size), center[1] + v * (radii[1] - size * 0.8)
        canvas.ball(x, y, size, size * 0.8, colors[1:], lift=-0.12 - 0.14 * u - 0.24 * v)


def trunk(canvas: Canvas, top: int) -> None:
    for y in range(top, 61):
        half = 3 + max(0, y - 57)
        for x in range(24 - half, 24 + half):
            canvas.put(x, y, shade(WOOD[1:5], 0.45 - (x - 23.5) / half * 0.45 - (y < 49) * 0.4, x, y))


def broadleaf(colors: Ramp, rng: random.Random) -> Canvas:
    canvas = Canvas(48, 64)
    trunk(canvas, 36)
    foliage(canvas, (24, 27), (22, 20), colors, rng)
    canvas.outline(colors[0])
    return canvas


def conifer(canvas: Canvas, middle: int, top: int, height: int, colors: Ramp) -> None:
    tier = max(3, height // 5)
    for row in range(height):
        droop = row % tier / tier
        half = 0.25 * row + 0.13 * height * droop + 0.6
        for x in range(-int(half), int(half) + 1):
            level = 0.25 - 0.38 * x / half + 0.42 * droop + (0.12 if (x + row // 2) % 3 == 0 else 0)
            canvas.put(middle + x, top + row, shade(colors, level, middle + x, top + row))


def on_shadow(tree: Canvas) -> Canvas:
    canvas = Canvas(tree.width, tree.height)
    canvas.ball(26, 59.5, 16, 4.5, LEAF[2:3])
    canvas.paste(tree, 0, 0)
    return canvas


def trees(rng: random.Random) -> Canvas:
    """Two green trees, one in autumn, and a pine."""
    pine = Canvas(48, 64)
    trunk(pine, 46)
    conifer(pine, 24, 3, 50, PINE[1:])
    pine.outline(PINE[0])
    autumn = WOOD[:1] + GOLD[:5]
    frames = [broadleaf(LEAF, rng), broadleaf(LEAF, rng), broadleaf(autumn, rng), pine]
    return abreast([on_shadow(frame) for frame in frames])


def tuft(rng: random.Random) -> Canvas:
    canvas = Canvas(24, 24)
    for blade in range(-2, 3):
        height = rng.randint(5, 8) - abs(blade)
        for up in range(height):
            color = LEAF[2] if up < height * 0.55 else LEAF[4]
            canvas.put(12 + 2 * blade + round(blade * up * up / 40), 21 - up, color)
    return canvas


def flowers(colors: Ramp) -> Canvas:
    canvas = Canvas(24, 24)
    for x, y in ((7, 15), (12, 11), (17, 16)):
        canvas.box(x, y, 1, 22 - y, LEAF[2])
        canvas.put(x + 1, y + 4, LEAF[4])
        canvas.box(x - 2, y - 1, 5, 3, colors[3])
        canvas.box(x - 1, y - 2, 3, 5, colors[3])
        canvas.box(x - 1, y - 1, 3, 2, colors[4])
        canvas.put(x, y, WHITE)
    return canvas


def plants(rng: random.Random) -> Canvas:
    """Two tufts, three kinds of flower, a bush, a rock and a toadstool."""
    bush, rock, toadstool = Canvas(24, 24), Canvas(24, 24), Canvas(24, 24)
    foliage(bush, (12, 14), (11, 9), LEAF, rng)
    bush.outline(LEAF[0])
    rock.ball(11, 16, 8, 6, STONE[1:5])
    rock.ball(17, 19, 4.5, 3.5, STONE[1:5])
    rock.outline(STONE[0])
    toadstool.ball(12, 19, 2, 3, SKIN[2:])
    toadstool.ball(12, 14, 5.5, 3.5, RED[1:5])
    for x, y in ((9, 13), (12, 12), (14, 14)):
        toadstool.put(x, y, WHITE)
    toadstool.outline(RED[0])
    return abreast([tuft(rng), tuft(rng), flowers(RED), flowers(BLUE), flowers(GOLD), bush, rock, toadstool])
