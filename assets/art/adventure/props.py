"""What the hero pushes, opens, cuts and lights."""

import math

from canvas import Canvas
from lights.glows import flame
from sheet import Tag

from .buildings import LIGHTHOUSE_PIVOT, lighthouse
from .pixels import both_halves, drawn, grounded, rimmed, stamp

CRATE = """
    xv5555555555xv
    v443444344434u
    54434443444343
    54434443444343
    54434443444343
    54434443444343
    54434443444343
    v443444344434u
    xv5555555555xv
    vu3333333333ut
    33111111114432
    43222222443232
    43222244322232
    43224432222232
    43443222222232
    vu3333333333ut
    ut2222222222ts
"""
LID = ".yY44444444Yy. yYz55555554zYH yY4444444443yH yY3333333333yH HyyyyyzzyyyyHH"
OPEN_LID = ".yY33333333Yy. yY2111111112yH yY1111111111yH yY1000000001yH HyyyyyyyyyyyHH Y000000000000y " \
           "Y000000000000y zzYYYYYYYYYYyy"
CHEST = " hhhhhYkkyhhhhh yY333YYky332yH yY3333yy3322yH yY2222222222yH yY3333333322yH HyyyyyyyyyyHHh"
POT = """
    ...OOOOoo... ..Oo1111of.. ..oO1001fr.. ...oOOofr... ...rffrrd... .foOOoooffr. foOwOooofffr
    foOOooooffrr 5f55f55f44r4 f5ff5ff4rr4r rfooofffrrrd .rffffrrrrd. ..drrrrddd..
"""
BUSH = """
    .....GG.g..... ..GG.GGggg.g.. ..GGgGggLgggL. .gLggLgLPpgLL. GGgLGGgLpRLLgL GggLGgggLLlggL .gPpLggLLggLLl
    gLpRlLLlgggLl. ggLLggLlLLLlLl .LLlggLLlPplLl LLllLLLlEpREl. .llELllELlEllE ..EllEEllEEEE. ....EE.EE.E...
"""
SIGN = """
    ......43...... 55555555555554 54444444444443 54221212212243 43333333333332 54212221221443
    54444444444443 32222222222221 ......21...... ......32...... ......32...... .....g32L.....
"""
BRAZIER = """
    .xvvvvvvvvvu. xv111111111ut xv110101011ut .xxvvvvvuuut. .vuYuuYuuyts. ..uuuuuttts.. ....ttsss....
    .....vut..... .....vut..... ....xvuut.... ..xvvvuuutt.. ..uuuttttss..
"""
ALTAR = both_halves("""
    ..xxxxxxxxxxxxx .xvvvvvvvvvvvvv .xvvvvvvvvuuuuu .xvvvvvvvutssss .xvvvvvvvutssss .xvvvvvvvvxxxxx
    .xxxxxxxxxxxxxx .uuuuuuuuuuuuuu ...sssssssssRpp ...uvutBtttuRpp ...uvutcBttuRpY ...uvuttBctuRYz
    ...uvutBBttuRpY ...uvuuuuuuuYpp .xvvvvvvvvvvvYY .uuuuuuuuuuuuuu .tttttttttttttt
""")
PLATE = both_halves(".xxxxxx xvvvvvv xvvvvvy xvvvvyY xvvvyYv xvvyYvv xvvvyYv xvvvvyY xvvvvvy xvvvvvv "
                    ".uuuuuu .tttttt")
PRESSED = both_halves("sssssss stttttt tuuuuuu tuuuuuc tuuuucC tuuucCB tuucCBB tuuucCB tuuuucC tuuuuuc "
                      "tuuuuuu .vvvvvv")
SPIKE = ".X. .X. xXv xXu xvu xvu xvu xvu vut yYH vut vut"


def prop(text: str, shadow: float = 8, fire: float | None = None) -> Canvas:
    """In a frame of 32 by 40, with its foot 5 pixels below the pivot."""
    canvas, picture = Canvas(32, 40), rimmed(drawn(text))
    canvas.paste(picture, 16 - picture.width // 2, 36 - picture.height)
    if fire is not None:
        canvas.paste(flame(13, 17, fire), 10, 9)
    return grounded(canvas, 16.5, 34, shadow, 3.5) if shadow else canvas


def cell(*frames: Canvas, width: int = 16, drop: int = 0, milliseconds: int = 100) -> Tag:
    """Cuts the frames of a prop down to its width."""
    cut = [Canvas(width, 40) for _ in frames]
    for narrow, frame in zip(cut, frames):
        narrow.paste(frame, width // 2 - 16, drop)
    return Tag(cut, milliseconds, pivot=(width // 2, 30))


def gate(shut: bool) -> Canvas:
    canvas = Canvas(32, 40)
    for x, y in ((9, 25), (17, 25), (9, 32), (17, 32)):
        stamp(canvas, ".tttt. tkkkkt tkkkku .vvvv.", x, y)
        if shut:
            canvas.paste(rimmed(drawn(SPIKE)), x, y - 11)
    return canvas


def lock(shut: bool) -> Tag:
    canvas = Canvas(32, 48)
    leaf = drawn("4333233323332332 " * 6 + "vxvvvxvvvxvvvxvu tttttttttttttttt " + "3222122212221221 "
                 + "4333233323332332 " * 13 + "vxvvvxvvvxvvvxvu tttttttttttttttt " + "3222122212221221 " * 4)
    for left in (0, 16) if shut else (-13, 29):
        canvas.paste(rimmed(leaf), left - 1, 18)
    if shut:
        canvas.paste(rimmed(drawn("..zzzzYY.. .zYYYYYYy. zYYYkkYYyH zYYkkkkYyH zYYkkkkYyH zYYYkkYYyH "
                                  "zYYYkkYyyH .YyykkyyH. ..HHHHHH..")), 10, 27)
    return Tag([canvas], pivot=(16, 40))


def prop_tags() -> dict[str, Tag]:
    burning = [prop(BRAZIER, 7, number * math.tau / 6) for number in range(6)]
    return {
        "lighthouse_dark": Tag([lighthouse(None)], pivot=LIGHTHOUSE_PIVOT),
        "lighthouse_lit": Tag([lighthouse(n * math.tau / 4) for n in range(4)], 110, pivot=LIGHTHOUSE_PIVOT),
        "lock_shut": lock(True),
        "lock_open": lock(False),
        "crate": cell(prop(CRATE), drop=2),
        "plate_up": cell(prop(PLATE, 0), drop=1),
        "plate_down": cell(prop(PRESSED, 0), drop=1),
        "gate_shut": cell(gate(True)),
        "gate_open": cell(gate(False)),
        "chest_shut": cell(prop(LID + CHEST)),
        "chest_open": cell(prop(OPEN_LID + CHEST)),
        "pot": cell(prop(POT, 7)),
        "bush": cell(prop(BUSH)),
        "sign": cell(prop(SIGN, 5)),
        "brazier_lit": cell(*burning, milliseconds=90),
        "brazier_cold": cell(prop(BRAZIER, 7)),
        "altar": cell(prop(ALTAR, 16), width=32),
    }
