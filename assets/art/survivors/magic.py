"""Shots, pickups, light, and the icons of the upgrades."""

import math

from canvas import Canvas, shade
from palette import BLUE, GOLD, NIGHT, RED, VIOLET, Ramp
from sheet import Tag

from .pixels import drawn, mirrored, outlined

HEART = ".ee.ee. eEWeeeR eEeeeRR .eeeRR. ..eRr.. ...r..."
GEMS = ("..C.. .CCc. CWCcB CCcBB cccBb .cBb. ..B..", "..W.. .WWC. CWCcB CCcBB cccBb .cBb. ..B..",
        "..C.. .CCc. CCCWC CCWCB cWCBb .cBb. ..B..")
BOLTS = (".....GGyy.. .R.eGyYWWy. R.eeGyWWWWy .R.eGyYWWy. .....GGyy..",
         "...e.GGyy.. ..ReGyYWWy. .RReyYWWWWy ..ReGyYWWy. ...e.GGyy..")
MOON = """
    ...cCCC....
    .cCCCc.....
    .CCCB......
    cCCc.......
    cCCB.......
    cCCc.......
    BcCC......c
    BcCCc....Bc
    .BcCCcBBcc.
    .bBccCCccB.
    ...bBBBb...
"""
ICONS = {
    "bolt": "......e.... ....e.ee... ...ee.eGe.. ..eGeeGGe.. ..eGGGyGee. .eeGyyYyGe. .eGyYWWYyGe "
            ".eGyWWWWyGe .RGyYWWYyGR ..RGyYYyGR. ...RRGGRR..",
    "stars": mirrored(".....Y .....Y ....YW ....YW yYYYWW .yYWWW ..yYWW ..yYYY .GyYyG .GyG.. .GG..."),
    "moons": MOON,
    "nova": mirrored("...cCC .cCB.. .C.... cB...Y C...YW C..YWW C...YW cB...Y .C.... .cCB.. ...cCC"),
    "boots": "...OOOOo... CC.oooon... cCCUUUuw... .cCUUUuw... ..cUUUuw... ...UyyGg... ...UUUuuw.. "
             "...UUUUUUu. ..UUUUUUUuw ..uuuuuuuww ..DDD.DDDDD",
    "magnet": mirrored("...eee .eeEEE .eEeRR eEeR.. eEeR.. eEeR.. eeeR.. RRRr.. OOOo.. OOOo.. ooon.."),
    "heart": ".eee...eee. eEWEe.eeeeR eEEeeeeeeRR eEeeeeeeeRR eeeeeeeeeRR .eeeeeeeRR. "
             "..eeeeeRR.. ...eeeRr... ....eRr.... .....r.....",
}


def glow(size: int, colors: Ramp, falloff: float) -> Canvas:
    """A dithered disc that runs along a ramp from its rim to its middle."""
    canvas = Canvas(size, size)
    for x, y in canvas.points():
        reach = math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2)
        canvas.put(x, y, shade(colors, max(0.0, 1 - reach) ** falloff, x, y, dither=0.9))
    return canvas


def dimmed(colors: Ramp, steps: int) -> Ramp:
    """Even steps from the first of two colours to the second."""
    r, g, b = ([round(start + (end - start) * step / (steps - 1)) for step in range(steps)]
               for start, end in zip(*colors))
    return tuple(zip(r, g, b))


def orb(radius: float) -> Canvas:
    canvas = Canvas(11, 11)
    canvas.ball(5.5, 5.5, radius, radius, RED[2:4] + VIOLET[4:], lift=-0.1)
    canvas.ball(5.5, 5.5, radius - 2, radius - 2, VIOLET[5:])
    canvas.outline(RED[2])
    canvas.outline(NIGHT[0])
    return canvas


def ring(size: int) -> Canvas:
    canvas = Canvas(size, size)
    for x, y in canvas.points():
        depth = size / 2 - math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2)
        if 0 < depth < 14:
            canvas.put(x, y, shade(((0, 0, 0),) + BLUE, (1 - depth / 14) ** 2, x, y, dither=0.9))
    return canvas


def clips() -> dict[str, Tag]:
    black = (0, 0, 0)
    stills = {
        "gold star": drawn(".g. GWG .g."),
        "blue star": drawn(".b. BCB .b."),
        "gold spark": drawn("..g.. ..y.. gyWyg ..y.. ..g.."),
        "blue spark": drawn("..b.. ..c.. bcCcb ..c.. ..b.."),
        "veil": drawn("W"),
        "moon": outlined(MOON),
        "nova": ring(128),
        "glow": glow(96, dimmed((black, GOLD[1]), 12), 1.7),
        "skull icon": outlined(mirrored(".oOO oOOO OkkO OkkO oOOk .oOO .OnO")),
    }
    stills |= {f"{name} icon": outlined(text) for name, text in ICONS.items()}
    return {
        "bolt": Tag([drawn(text) for text in BOLTS], 60),
        "hex": Tag([orb(3.6), orb(3.0)], 90),
        "gem": Tag([outlined(GEMS[frame]) for frame in (0, 0, 0, 1, 2)], 140),
        "heart": Tag([outlined(HEART), outlined(HEART.replace("R", "e").replace("E", "W"))], 200),
    } | {name: Tag([canvas]) for name, canvas in stills.items()}
