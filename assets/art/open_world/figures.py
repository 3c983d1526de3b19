"""The wanderer, her dog, and the animals. Those that are seen from the side face right."""

import math

from canvas import Canvas
from palette import SKIN, STONE, WOOD
from platformer.pixels import OUTLINE, figure, pixels
from sheet import Tag

HAT = """
    ....yzzzzy....
    ...yzZzzzYy...
    ...RppppppR...
    .yYzzzzzzzYYy.
    yYzzzzzzYYYYyH
    .HyyYYYYyyyHH.
"""
HEADS = {
    "down": "rfWWWWWWfr rWwkwwkwWr rwwkwwkwwr rPwwwwwwPr r.WwwwwW.r",
    "up": "rrffffffrr rffoffoffr rffoffoffr rrffffffrr r.rrffrr.r",
    "side": "rrfffWWWW. rffoWwwkw. rffowwwkww rrffWwPww. .rr.WWww..",
}
BODIES = {
    "down": ".BcXXcB. bB3BB3Bb bB3BB3Bb .22YY22. .NbbbbN.",
    "up": ".344443. b345543b b33YY33b .233332. .NbbbbN.",
    "side": "44BcXB.. 45bBBBB. 33bBBBB. 22222Y2. ..NbbbN.",
}
DOG_HEAD = "r....r.. ro..or.. foOOOo.. foOkOww. foOOwwwk .pwwwwP. ..pp...."
DOG_BODY = ".oOOOOoo. foooooooo ffoooowww .ffWWWww."
SHEEP_HEAD = ".XXX.. tXXXut .tuuu. .ukuku .uuuuu ..ttt."
RABBIT = "....4.4. ....4P4. ....4P4. ....4554 .44445k5 X4555555 X344455P"


def axe(canvas: Canvas, x: int, y: int, turn: float) -> None:
    u, v = math.cos(turn), math.sin(turn)
    for step in range(9):
        canvas.put(round(x + u * step), round(y + v * step), WOOD[4])
    canvas.ball(x + u * 8 - v * 1.5 + 0.5, y + v * 8 + u * 1.5 + 0.5, 2.4, 2.4, STONE[3:], 0.2)


def wanderer(view: str, phase: float | None = None, breath: int = 0, swing: float | None = None) -> Canvas:
    """`phase` runs from 0 to 1 through a stride, and `swing` through a blow."""
    canvas = Canvas(36, 30)
    stride = 0 if phase is None else math.sin(math.tau * phase)
    top = 7 + breath - (abs(stride) > 0.5)
    start, sweep, grip = {"side": (-1.7, 2.2, 20), "down": (-1.2, 3.6, 22), "up": (0.2, -2.2, 21)}[view]
    if swing is not None and view == "up":
        axe(canvas, grip, top + 8, start + sweep * swing)
    for side in (-1, 1):
        x = 17 + (round(side * (1 + 2 * stride)) if view == "side" else 2 * side)
        lift = 0 if phase is None else max(0, round(2 * side * math.cos(math.tau * phase)))
        canvas.paste(pixels("WW ww 22 11" if view != "side" else "WW. ww. 22. 111"), x, 24 - lift)
    canvas.paste(pixels(BODIES[view]), 14, top + 12)
    for side in (-1, 1) if view != "side" else (0,):
        x, y = (17 + round(2 * stride), 15) if side == 0 else (17 + 4 * side, 14 + round(side * stride))
        canvas.box(x, top + y, 2, 2, SKIN[3])
    canvas.paste(pixels(HEADS[view]), 13, top + 7)
    canvas.paste(pixels(HAT), 11, top + 1)
    if swing is not None and view != "up":
        axe(canvas, grip, top + 14, start + sweep * swing)
    canvas.outline(OUTLINE)
    return canvas


def dog(phase: float, runs: bool) -> Canvas:
    wave = math.sin(math.tau * phase)
    reach, hop = (round(2 * wave), wave > 0.5) if runs else (0, 0)
    tail, leg = pixels("w.. wO. .Oo ..o" if wave > 0 else "... ww. wOo .oo"), pixels("fo ww")
    return figure(20, 15, (leg, 5 - reach, 12 - hop), (leg, 11 + reach, 12 - hop), (tail, 2, 5 - hop),
                  (pixels(DOG_BODY), 4, 8 - hop), (pixels(DOG_HEAD), 10, 3 - hop))


def sheep(step: int, stoop: int) -> Canvas:
    canvas = Canvas(22, 16)
    for x in (6 + step, 12 - step):
        canvas.box(x, 11, 2, 4, STONE[1])
    for u, v in ((6, 9), (13, 9), (9.5, 9.5), (5, 6.5), (12.5, 5.5), (8.5, 5)):
        canvas.ball(u, v - abs(step) / 2, 3.6, 3.4, STONE[3:], 0.3)
    canvas.paste(pixels(SHEEP_HEAD), 14, 3 + stoop)
    canvas.outline(STONE[0])
    return canvas


def rabbit(hop: int, stretch: int) -> Canvas:
    return figure(12, 15, (pixels("33"), 3 - stretch, 13 - hop), (pixels("5"), 7 + stretch, 13 - hop),
                  (pixels(RABBIT), 2, 6 - hop))


def figure_tags() -> dict[str, Tag]:
    tags = {
        "dog": Tag([dog(n / 2 + 0.25, False) for n in range(2)], 180),
        "dog walking": Tag([dog(n / 4, True) for n in range(4)], 80),
        "sheep": Tag([sheep(0, stoop) for stoop in (0, 0, 0, 3, 5, 6, 5, 6, 5, 3)], 260),
        "sheep walking": Tag([sheep(step, 0) for step in (0, 1, 0, -1)], 140),
        "rabbit": Tag([rabbit(0, 0)]),
        "rabbit walking": Tag([rabbit(*pose) for pose in ((0, 0), (3, 1), (4, 1), (1, 0))], 80),
    }
    for view in HEADS:
        tags[view] = Tag([wanderer(view, breath=breath) for breath in (0, 1)], 500)
        tags[f"{view} walking"] = Tag([wanderer(view, n / 6) for n in range(6)], 85)
        tags[f"{view} working"] = Tag([wanderer(view, swing=s) for s in (0, 0.6, 1, 1)], 60, loops=False)
    return tags
