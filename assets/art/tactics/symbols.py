"""Missiles, effects, and the icons of the display."""

import math
from pathlib import Path

from canvas import Canvas, shade
from palette import GOLD, RED, STONE, WHITE
from sheet import Tag, save_sheet

from .pixels import picture

ICONS = {
    "wall": """
        555..555..555
        443..443..443
        4444444444444
        2222222222222
        4443244432444
        3333233332333
        2222222222222
        4244432444324
        3233332333323
        2222222222222
        3332233322333
    """,
    "turret": """
        ....yYy......
        ...yYYyyyyyY.
        ...OyyOOOOOO.
        .55.OOo.55...
        .445555443...
        .344444332...
        ..2222221....
        ..44cC332....
        ..43cc322....
        ..44yy332....
        ..43Bc322....
        ..4433322....
    """,
    "remove": """
        ....4555....
        ...445555...
        ....344555..
        .....34455..
        ....Xx3444..
        ...Xx..33...
        ..Xx........
        .Xx......43.
        Xx.....4.32.
        xW...43.....
    """,
    "recruit": """
        ..BccC.......
        .Bc.cC....H..
        .B.4555...H..
        ..345554HHHHH
        .23445554.h..
        .23444444.h..
        .23SkSSk.....
        .23SkSSk.....
        .22sSSSS.....
        ..2.sSS......
    """,
    "army": """
        Y...........
        XccCCc......
        XcccCCccCCc.
        XccyYcccCc..
        XcyyYYccc...
        XccyyccccB..
        XBccccBBccB.
        XBBBB...BBB.
        X...........
        x...........
        x...........
        W...........
    """,
    "pause": "554..554 " * 8 + "443..443",
    "coin": "..yYY.. .yYyyO. yYyOyyO yYyOyyO yyyOyyO .yyyyO. ..OOO..",
    "helmet": "..cCc.. .34554. 2344554 2344444 .2SkSk. .2sSSS.",
    "goblin": "..ReE.... .rReeeE.. HhRHkHkhH .GrhHHH.. ..rG5k5..",
    "tent": "....z.... ....e.... ...Eee... ..EzeXR.. ..EzkXR.. .EzekRXR. EzekkkRXR",
    "keep": "5.5.5.4 5555444 .44433. .44133. .41k13. .41k13.",
    "pointer": "5...... 55..... 5Y5.... 5YY5... 5YYy5.. 5Yyyy5. 5yyO555 55.y5.. 5..5y5. ....55.",
    "ball": ".32. 3521 2211 .11.",
}


def ellipse(width: int, height: int, hollow: bool) -> Canvas:
    def inside(x: int, y: int) -> bool:
        return math.hypot((x + 0.5) * 2 / width - 1, (y + 0.5) * 2 / height - 1) < 1

    canvas = Canvas(width, height)
    for x, y in canvas.points():
        enclosed = all(inside(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        if inside(x, y) and not (hollow and enclosed):
            canvas.put(x, y, WHITE)
    return canvas


def blast(frame: int) -> Canvas:
    """A fireball that swells, breaks into puffs and cools to smoke."""
    canvas = Canvas(44, 44)
    fire = (GOLD[4:], GOLD[2:], RED[2:4] + GOLD[2:5], RED[1:4] + GOLD[2:3])
    colors = (*fire, STONE[1:4], STONE[2:5], STONE[3:5])[frame]
    reach, size = (2, 6, 9, 11, 13, 14, 15)[frame], (5, 7, 7, 6, 4.5, 3, 1.6)[frame]
    for puff in (5, 6, 4, 0, 3, 1, 2):
        turn, far = puff * math.tau / 7, reach * (0.75 + puff * 3 % 4 / 10)
        x, y = 22 + math.cos(turn) * far, 24 - frame + math.sin(turn) * far * 0.7
        canvas.ball(x, y, size, size, colors, 0.1)
    if frame < 4:
        canvas.ball(22, 22 - frame * 2, size, size, colors, 0.35)
    return canvas


def puff() -> Canvas:
    canvas = Canvas(8, 8)
    for x, y in ellipse(8, 8, hollow=False).pixels:
        canvas.put(x, y, shade(STONE[4:], 1.3 - (x + y) / 10, x, y))
    return canvas


def save(folder: Path) -> None:
    clips = {name: Tag([picture(rows)]) for name, rows in ICONS.items()}
    clips["arrow"] = Tag([picture("C....... 5zzzzz55 C.......", outlined=False)])
    clips["dart"] = Tag([picture("e...... Ewwww14 e......", outlined=False)])
    clips["shadow"] = Tag([ellipse(12, 6, hollow=False)])
    clips["ring"] = Tag([ellipse(12, 7, hollow=True)])
    clips["wide ring"] = Tag([ellipse(22, 11, hollow=True)])
    clips["puff"] = Tag([puff()])
    clips["blast"] = Tag([blast(frame) for frame in range(7)], 60, loops=False)
    save_sheet(folder / "symbols", clips)
