"""The hero: a head and a body from pixel maps, with limbs, tail and scarf posed for each frame."""

import math

from canvas import Canvas
from palette import BLUE, FUR, SKIN, Color
from sheet import Tag

from .pixels import OUTLINE, pixels

Point = tuple[float, float]

HEAD = """
    .dd.......dd......
    .ddd.....ddd......
    .rPfo....oOPf.....
    .rPPfo..oOOPf.....
    .rPPfoOOOOOOf.....
    .rffoOOOOOOOOo....
    rfffooOOOOOOOOo...
    rffoooowkoOOowk...
    rfffoookkooookk...
    rfwwoookkooookkwkk
    WwwwwPPooowwwwwwkk
    .WWwwwwwwwwwwwww..
    ..WWWwwwwwddwWW...
    ....WWWWWWWWW.....
"""
EYES = {
    "open": ".",
    "shut": "oo....oo oo....oo kk....kk",
    "hurt": "ko....ok ok....ko ko....ok ........ ...mm... ...pp...",
    "glad": "kk....kk oo....oo oo....oo ........ ...mm... ...pp...",
}
BODY = """
    .ffoww..
    rffowww.
    rffowww.
    rffowwW.
    rrffWWW.
    .rrffW..
"""
COLLAR = "NbBBBccBBb .NbbbBBbb."


def stroke(canvas: Canvas, start: Point, end: Point, fur: Color, paw: Color) -> None:
    for step in range(7):
        x, y = (round(a + (b - a) * step / 6) for a, b in zip(start, end))
        canvas.box(x, y, 3 if step == 6 else 2, 2, paw if step > 4 else fur)


def tail(canvas: Canvas, root: Point, angle: float, curl: float) -> None:
    x, y = root
    for step, radius in enumerate((1.4, 1.8, 2.4, 2.9, 3.3, 3.4, 3.3, 2.9, 2.4, 1.7, 1.1)):
        canvas.ball(x, y, radius, radius, SKIN[3:] if step > 7 else FUR[1:5], 0.2)
        angle += curl
        x, y = x - 1.1 * math.cos(angle), y - 1.1 * math.sin(angle)


def pose(phase: float, *, bob: int = 0, lean: int = 0, feet: tuple[Point, Point] = ((-2, 0), (1, 0)),
         hand: Point = (0, 3), wag: float = 0.3, wind: float = 0.9, eyes: str = "open") -> Canvas:
    """`phase` runs from 0 to 1 through a clip. `wind` is how steeply the scarf hangs."""
    canvas = Canvas(36, 32)
    wave = math.tau * phase
    tail(canvas, (14, 26 + bob), wag + 0.16 * math.sin(wave), 0.07 + 0.04 * math.cos(wave))
    for step in range(9 if wind < 0.8 else 5):
        y = 20 + bob + wind * step + math.sin(step * 0.8 - 2 * wave) * step * 0.16
        canvas.box(13 + lean - step, round(y), 1, 2, BLUE[3 if step % 4 < 3 else 4])
    stroke(canvas, (18, 26 + bob), (18 + feet[1][0], 29 + feet[1][1]), FUR[1], FUR[0])
    canvas.paste(pixels(BODY), 14, 22 + bob)
    stroke(canvas, (16, 26 + bob), (17 + feet[0][0], 29 + feet[0][1]), FUR[2], FUR[0])
    canvas.paste(pixels(HEAD), 10 + lean, 6 + bob)
    canvas.paste(pixels(EYES[eyes]), 17 + lean, 13 + bob)
    canvas.paste(pixels(COLLAR), 13 + lean, 20 + bob)
    stroke(canvas, (15, 22 + bob), (15 + hand[0], 22 + bob + hand[1]), FUR[3], FUR[0])
    canvas.outline(OUTLINE)
    return canvas


def stride(phase: float) -> Canvas:
    def foot(turn: float) -> Point:
        return 4.5 * math.cos(turn), min(0.0, 3.5 * math.sin(turn))

    turn = math.tau * phase
    return pose(phase, bob=-round(1.4 * abs(math.cos(turn))), lean=1, feet=(foot(turn), foot(turn + math.pi)),
                hand=(-3 * math.cos(turn), 2), wag=-0.15, wind=-0.1)


def fox_tags() -> dict[str, Tag]:
    idle = [pose(n / 8, bob=n // 4 % 2, eyes="shut" if n == 13 else "open") for n in range(16)]
    jump = [pose(n / 4, bob=-2, lean=1, feet=((-4, 0), (3, -3)), hand=(-3, 2), wag=-0.7, wind=0.5)
            for n in range(4)]
    fall = [pose(n / 4, bob=-1, feet=((-2, -1), (4, 0)), hand=(-4, -1), wag=0.6, wind=-0.7) for n in range(4)]
    hurt = pose(0, bob=-1, lean=-2, feet=((2, -1), (6, -3)), hand=(4, 0), wag=0.5, wind=-0.4, eyes="hurt")
    cheer = [pose(n / 6, bob=-hop, feet=((-2, -hop), (1, -hop)), hand=(-4, -2), eyes="glad")
             for n, hop in enumerate((0, 2, 4, 4, 2, 0))]
    return {
        "fox.idle": Tag(idle, 130),
        "fox.run": Tag([stride(n / 8) for n in range(8)], 55),
        "fox.jump": Tag(jump, 80),
        "fox.fall": Tag(fall, 70),
        "fox.hurt": Tag([hurt]),
        "fox.cheer": Tag(cheer, 80),
    }
