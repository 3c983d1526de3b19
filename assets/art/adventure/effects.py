"""What flashes up and is gone, and what moves in the landscape."""

import math
from collections.abc import Callable
from random import Random

from canvas import Canvas, shade
from lights.glows import flame
from palette import GOLD, HAZE, RED, RIVER, STONE
from sheet import Tag
from survivors.magic import dimmed, glow

from .pixels import drawn, grounded, line, oval, rimmed, stamp, within


def clip(draw: Callable[[float], Canvas], count: int, milliseconds: int, loops: bool = True) -> Tag:
    """`draw` is given a time from 0 to 1. The pivot is in the middle."""
    frames = [draw(number / count) for number in range(count)]
    return Tag(frames, milliseconds, loops, (frames[0].width // 2, frames[0].height // 2))


def puff(time: float) -> Canvas:
    canvas = Canvas(32, 32)
    for number in range(7):
        turn, reach = number * math.tau / 7 + time, 3 + 10 * math.sqrt(time)
        size = (5 - number % 2) * (1 - time) + 0.4
        canvas.ball(16 + reach * math.cos(turn), 16 + reach * math.sin(turn) - 2 * time, size, size,
                    HAZE[5:], 0.35)
    if time < 0.2:
        oval(canvas, 16, 16, 5, 5, GOLD[5])
    return canvas


def spark(time: float) -> Canvas:
    canvas = Canvas(24, 24)
    for ray in range(8):
        u, v = math.cos(ray * math.tau / 8), math.sin(ray * math.tau / 8)
        near, far = (reach * (1 - 0.35 * (ray % 2)) for reach in (13 * time, 7 + 5 * time))
        line(canvas, (12 + u * near, 12 + v * near), (12 + u * far, 12 + v * far), GOLD[5 - int(time * 3)])
    if time < 0.3:
        oval(canvas, 12.5, 12.5, 3.5 - 6 * time, 3.5 - 6 * time, GOLD[5])
    return canvas


def orb(time: float) -> Canvas:
    canvas = Canvas(16, 16)
    for radius, color in ((5.8, RED[2]), (4.8, RED[3]), (3.7, GOLD[3]), (2.4, GOLD[5])):
        size = radius + 0.4 * math.sin(time * math.tau)
        oval(canvas, 8, 8, size, size, color)
    for mote in range(3):
        turn = (time + mote) * math.tau / 3
        canvas.box(round(7 + 6 * math.cos(turn)), round(7 + 6 * math.sin(turn)), 2, 2, GOLD[4])
    return canvas


def shockwave(time: float) -> Canvas:
    canvas, radius = Canvas(96, 64), 16 + 34 * time ** 0.8
    for x, y in within(48, 32, radius, radius * 0.64):
        u, v = x + 0.5 - 48, (y + 0.5 - 32) / 0.64
        depth = (radius - math.hypot(u, v)) / (8 * (1 - time) + 0.5)
        if depth < 0.8 + (0.2 + time) * math.sin(13 * math.atan2(v, u)) * 0.7:
            canvas.put(x, y, shade(HAZE[4:], 1.1 - depth * 0.8 - 0.4 * time, x, y, 0))
    return canvas


def debris(*bits: str) -> Callable[[float], Canvas]:
    def draw(time: float) -> Canvas:
        canvas, rng = Canvas(40, 40), Random(2)
        for number in range(10):
            turn, reach = number * math.tau / 10, 3 + rng.uniform(8, 15) * time
            rise = rng.uniform(20, 40) * time * (1 - time)
            if time < rng.uniform(0.6, 1.2):
                stamp(canvas, bits[(number + int(time * 6)) % len(bits)], round(19 + reach * math.cos(turn)),
                      round(18 + reach * 0.7 * math.sin(turn) - rise))
        return canvas

    return draw


def wave(time: float) -> Canvas:
    """Crests that rise and sink, each in its turn."""
    canvas = Canvas(64, 32)
    for number, (x, y) in enumerate(((12, 6), (46, 12), (26, 24))):
        age = (time + number / 3) % 1
        half = round(9 * math.sin(age * math.pi) - 2)
        for dx in range(-half, half):
            canvas.put(x + dx + round(age * 4), y + round(math.cos(dx * 0.7) * -0.7 + age * 2),
                       RIVER[6 if abs(dx) < half - 4 else 4])
    return canvas


def waterfall(time: float) -> Canvas:
    canvas, rng = Canvas(72, 72), Random(3)
    for x in range(3, 69, 2):
        start, tone, top = rng.random(), rng.uniform(-0.12, 0.12), 9 + rng.randint(0, 3)
        for y in range(top, 62):
            fall = (math.sqrt(y - 6) / 2.4 - time + start) % 1
            level = 0.42 + tone + 0.4 * (fall > 0.72) + 0.3 * (y < top + 4) + max(0, y - 48) / 40
            canvas.box(x, y, 2, 1, shade(RIVER[1:], level - 0.25 * (x in (3, 67)), x, y, 0))
    for x in range(6, 68, 4):
        size = 4 + 1.6 * math.sin((time + rng.random()) * math.tau)
        canvas.ball(x, 61 + rng.uniform(-2, 3), size, size, (*RIVER[5:], STONE[5]), 0.3)
    return canvas


def campfire(time: float) -> Canvas:
    canvas = Canvas(24, 32)
    ring = "..vu.xv..vu... xv.11111111.vu vu1342..2431ut .xv22344322vu. .vuxv.xvu.vut. ...ut.vut....."
    canvas.paste(rimmed(drawn(ring)), 4, 13)
    canvas.paste(flame(12, 16, time * math.tau), 6, 2)
    return grounded(canvas, 12, 18, 10, 4)


def smoke(time: float) -> Canvas:
    """It rises from the middle of the frame."""
    canvas = Canvas(32, 56)
    for number in range(4):
        age = (number + time) / 4
        x, size = 16 + 8 * age * age + math.sin(age * 9), 1.5 + 7 * age * (1 - age ** 3)
        canvas.ball(x, 28 - 26 * age, size * 0.8, size * 0.7, HAZE[5:8], 0.3)
    return canvas


def butterfly(time: float) -> Canvas:
    canvas, turn = Canvas(40, 32), time * math.tau
    wings = ("zZ.Zz YzhzY .y.y.", ".Z.Z. .zhz. .....")[round(time * 24) % 2]
    stamp(canvas, wings, round(18 + 15 * math.sin(turn)), round(9 + 6 * math.sin(2 * turn)))
    return canvas


def effect_tags() -> dict[str, Tag]:
    return {
        "waterfall": clip(waterfall, 6, 80),
        "shockwave": clip(shockwave, 6, 60, loops=False),
        "glow": Tag([glow(64, dimmed(((0, 0, 0), (255, 190, 110)), 16), 2)], pivot=(32, 32)),
        "smoke": clip(smoke, 6, 170),
        "leaves": clip(debris("gG Lg", ".g Ll l.", "Ggl"), 6, 60, loops=False),
        "shards": clip(debris("Oo fr", "of. .fr", "o r"), 6, 55, loops=False),
        "wave": clip(wave, 12, 200),
        "butterfly": clip(butterfly, 24, 130),
        "puff": clip(puff, 6, 60, loops=False),
        "campfire": clip(campfire, 6, 90),
        "spark": clip(spark, 4, 45, loops=False),
        "orb": clip(orb, 4, 70),
        "fire": clip(lambda time: flame(12, 16, time * math.tau), 6, 90),
    }
