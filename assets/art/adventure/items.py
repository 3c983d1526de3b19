"""What the hero carries: as icons, and as pickups that bob above the ground."""

import math

from canvas import Canvas
from lights.glows import flame
from palette import GOLD, RED, STONE
from sheet import Tag

from .pixels import drawn, grounded, oval, recolored, rimmed

ITEMS = {
    "heart": """.ppp...ppp. pPwPp.ppppR pwPppppppRR pPpppppppRR ppppppppRRM .ppppppRRM. ..ppppRRM..
                ...ppRRM... ....RRM.... .....M.....""",
    "key": """..zzzY.. .zY..Yy. .z....y. .zY..yH. ..YYyH.. ...zy... ...zy... ...zy... ...zYYy. ...zy...
              ...zYYy. ...yH...""",
    "potion": """...4432... ...3321... ..xXXxxv.. ...cCcB... ...c..B... ..cC...B.. .cPPpppRB. cPwPppppRB
                 cPPppppRRB cpppppRRMB .cRRRRMMB. ..BBBBBb..""",
    "lantern": """...yyyy... ..y....H.. ..y....H.. ...YYyH... .YzYYyyHH. .yzzZZzzH. .yzZZZZzH. .yzZwwZzH.
                  .yYZwwZYH. .yYzZZzYH. .yoYYYYoH. YzYYYyyyHH .yyyyHHHh.""",
    "sword": """..........XXX .........XXXx ........XXXxv .......XXXxv. ......XXXxv.. ..Y..XXXxv...
                ..zYXXXxv.... ...zYXxv..... ...2YYv...... ..232yy...... Y232..yH..... zY2..........
                YyH..........""",
    "shell": """....wwwP.... ..wwPwwPwP.. .wPwPwwPwPP. wwPwPwwPwPwp wPwwPwwPwPPp PwPwPwPPPPpp .PwPwPwPPpp.
                ..PPwPPPpp.. ...pPPPpR... ..wPPPPppR.. ..PppRRpRR..""",
}
SYMBOLS = {
    "bag": """...4.44.3... ....4433.... ....YYyH.... ...443332... ..45443332.. .4544433322. 445444333322
              4444YYy33321 3444Y1y33221 3344yyH32221 .3333322221. ..22221111..""",
    "talk": """.XXXXXXXXXX. XXXXXXXXXXXx XXXXXXXXXXXx XXttXttXttXx XXttXttXttXx XXXXXXXXXXXx XXXXXXXXXXxx
               .xxXXXxxxxx. ...XXx...... ...Xx....... ...x........""",
    "pause": "XXXx..XXXx " * 10 + "xxxv..xxxv",
}


def coin(half: float) -> Canvas:
    canvas = Canvas(10, 10)
    canvas.ball(5, 5, half, 5, GOLD[1:5], 0.2)
    if half > 2:
        oval(canvas, 5, 5, half - 1.3, 3.6, GOLD[2])
        oval(canvas, 5.4, 5.4, half - 1.7, 3.2, GOLD[3])
        canvas.box(4, 3, 1, 4, GOLD[5])
        canvas.box(5, 3, 1, 4, GOLD[2])
    return canvas


def icon(picture: Canvas) -> Canvas:
    canvas = Canvas(16, 16)
    canvas.paste(rimmed(picture), (14 - picture.width) // 2, (14 - picture.height) // 2)
    return canvas


def icon_tags() -> dict[str, Tag]:
    pictures = {name: drawn(text) for name, text in (ITEMS | SYMBOLS).items()}
    full = pictures.pop("heart")
    empty = recolored(full, dict.fromkeys(full.pixels.values(), STONE[1]) | {RED[4]: STONE[2]})
    half = recolored(empty, {})
    half.pixels |= {(x, y): color for (x, y), color in full.pixels.items() if x < 6}
    pictures |= {"heart_full": full, "heart_half": half, "heart_empty": empty, "coin": coin(5),
                 "flame": flame(12, 14, 1)}
    return {name: Tag([icon(picture)]) for name, picture in pictures.items()}


def pickup(pictures: list[Canvas], milliseconds: int) -> Tag:
    frames = []
    for number, picture in enumerate(pictures):
        canvas, rise = Canvas(16, 24), round(1 + math.sin(number / len(pictures) * math.tau))
        canvas.paste(rimmed(picture), (14 - picture.width) // 2, 18 - picture.height - rise)
        frames.append(grounded(canvas, 8, 20, 5, 2))
    return Tag(frames, milliseconds, pivot=(8, 19))


def pickup_tags() -> dict[str, Tag]:
    return {name: pickup([drawn(text)] * 4, 180) for name, text in ITEMS.items()} | {
        "coin": pickup([coin(half) for half in (4.6, 3.4, 1.4, 3.4)], 110),
        "flame": pickup([flame(12, 16, number * math.tau / 6) for number in range(6)], 90),
    }
