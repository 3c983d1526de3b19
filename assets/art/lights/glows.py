"""What gives light, and so is not lit."""

import math
from random import Random

from canvas import Canvas, shade
from palette import BLUE, FUR, GOLD, LEAF, RED, VIOLET, Color, Ramp
from sheet import Tag
from survivors.magic import dimmed, glow
from survivors.pixels import drawn, mirrored

from .masonry import ROCK, arch_depth

FIRE = (RED[3], FUR[3], GOLD[3], GOLD[4], GOLD[5])
GREYS = dimmed(((0, 0, 0), (255, 255, 255)), 48)
GHOST = """
    ....cCCCc....
    ..cCCCCCCCc..
    .cCCCCCCCCCc.
    .CCCCCCCCCCC.
    cCCaaCCaaCCCc
    cCCaaCCaaCCCc
    cCCCCCCCCCCCc
    cCCCCaaCCCCcc
    CcCCCaaCCCcCc
    CCcCCCCCCcCCB
    .ccCCCCCCcccB
    .BcCCCCCCCccB
    .BccCCCCCcccB
    .BcccccccccBB
    .BBcBBccBBcBB
    ..BB..BB..BBB
    ...B...B....B
"""
MUSHROOMS = ("..cCc...... .cCCcc..... BcccccB.... ...o...cC.. ...n..BccB. cC.n....n.. .n.m....m..",
             ".....cCc. ....cCccB .cC...o.. BccB..n.. ..n...n.. ..m...m..")
LANTERN = "..g.. .gGg. gYWYg gWWWg gYWYg .gGg."
WICKS = ("....y...... ....W...... ........y.. y.......W.. W..........",
         "....Y...... ....W...y.. y.......Y.. Y.......W.. W..........")


def flame(width: int, height: int, turn: float) -> Canvas:
    """One frame of a loop, `turn` radians into it."""
    canvas = Canvas(width, height)
    for x, y in canvas.points():
        up = 1 - (y + 0.5) / height
        u = (x + 0.5) / width * 2 - 1 + 0.35 * up * math.sin(up * 6 - turn)
        tongues = 0.2 * up * math.sin(u * 7 + 2 * math.sin(turn)) + 0.12 * up * math.sin(up * 11 - 2 * turn)
        heat = 1 - math.hypot(u * (1 + 0.9 * up), (up - 0.2) * (1.25 if up > 0.2 else 3.5)) + tongues
        if heat > 0.08:
            canvas.put(x, y, shade(FIRE, 1.3 * heat - 0.1, x, y, dither=0))
    return canvas


def crystal(colors: Ramp) -> Canvas:
    canvas = Canvas(14, 28)
    for x, y in canvas.points():
        half = min((y + 1) * 0.75, 7 - abs(y - 9) * 0.12, (28 - y) * 0.62)
        u = (x - 6.5) / half
        if abs(u) < 1:
            facet = 0 if u < -0.4 else 1 if u < 0.4 else 2
            band = 0 if y < 9 - abs(u) * 2 else 1 if y < 19 - abs(u) * 2 else 2
            canvas.put(x, y, colors[5 - min(3, (band + 2 * facet + 1) // 2) if abs(u + 0.4) > 0.1 else 5])
    return canvas


def stained_glass(random: Random) -> Canvas:
    canvas = Canvas(28, 36)
    panes: dict[tuple[int, int], Color] = {}
    for x, y in canvas.points():
        u = x - 13.5
        if arch_depth(u, y, 9, 18) >= 0:
            continue
        rose = math.hypot(u, y - 16)
        if rose < 4.4:
            color = GOLD[5] if rose < 1.8 else GOLD[3] if (abs(u) < 1 or y == 16) else RED[3]
        elif rose < 5.6 or (x + y) % 6 == 0 or (x - y) % 6 == 3 or y > 33:
            color = ROCK[0]
        else:
            color = panes.setdefault(((x + y) // 6, (x - y - 3) // 6), random.choice(BLUE[2:5] + VIOLET[3:4]))
        canvas.put(x, y, color)
    return canvas


def shaft() -> Canvas:
    """Rays that slant down from a window, to be added to what is behind them."""
    canvas = Canvas(64, 100)
    for x, y in canvas.points():
        u = (x - 15.5 - 0.21 * y) / (9 + 0.13 * y)
        if abs(u) < 1:
            rays = (1 - u ** 4) * (0.75 + 0.25 * math.cos(u * 9))
            canvas.put(x, y, shade(GREYS, 0.4 * rays * min(y / 20, (1 - y / 100) ** 1.5), x, y, dither=0.9))
    return canvas


def clips(random: Random) -> dict[str, Tag]:
    turns = [math.tau * frame / 8 for frame in range(8)]
    return {
        "fire": Tag([flame(17, 24, turn) for turn in turns], 80),
        "flame": Tag([flame(9, 14, turn) for turn in turns], 80),
        "wicks": Tag([drawn(text) for text in WICKS], 170),
        "blue crystal": Tag([crystal(BLUE)]),
        "violet crystal": Tag([crystal(VIOLET)]),
        "green crystal": Tag([crystal(LEAF)]),
        "red crystal": Tag([crystal(RED)]),
        "shaft": Tag([shaft()]),
        "window": Tag([stained_glass(random)]),
        "mushrooms": Tag([drawn(text) for text in MUSHROOMS]),
        "ghost": Tag([drawn(GHOST)]),
        "lantern": Tag([drawn(LANTERN)]),
        "spark": Tag([drawn(mirrored("..O .OO OOO .OO ..O"))]),
        "halo": Tag([glow(48, GREYS, 2.4)]),
    }
