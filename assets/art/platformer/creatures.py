"""The enemies, which face right, and the harmless wildlife."""

import math

from canvas import Canvas
from palette import WOOD
from sheet import Tag

from .pixels import figure, pixels

BOAR = """
    ........s..s..s.........
    ......sstsstsstss..33...
    ....sstttututtuts.3P3...
    ...23334444333tts33P2...
    ..2334444444433334433...
    2.23344444443333444443..
    .2233334433332333wk3443.
    ..223333333322333kk333PP
    ..222333333222233333w3Pm
    ..122222322221223333w3PP
    ..11222222221122222ww2p.
    ...111222211111122221...
    .....11111111..1111.....
"""
BUD = """
    ....pPPPp.....
    ..RpPwwPPpp...
    .RppPwwPppwp..
    MRpppPPppppPzz
    MRwwppppppRzmm
    MRwwRppppRRzmm
    MMRRRRRwRRRRYY
    .MMRRRRRRRM...
    ..MMMMMMMM....
"""
PUFFED_BUD = """
    ...pPPPPp.....
    .RpPwwPPPpp...
    RppPwwPPppwp..
    RppppPPpppppz.
    RwwpppppppppzY
    RwwRppppppRRzY
    MRRRRppwRRRRY.
    MMRRRRRRRRRM..
    .MMMRRRRRMM...
    ...MMMMMM.....
"""
STALK = """
    .......Ll.......
    ......Ll........
    ......Ll........
    .gG...Ll....Gg..
    LggGg..Ll.gGggL.
    l.LLggLLlLggLL.l
    ....lLLLlLLl....
    ...EllllllllE...
"""
WASP = """
    ....zzssz..ss..
    ...zYYsszYszzz.
    ..sYYYssYYzYwkz
    xssYYyssYyYYkkY
    ..syyyssyyyYYYy
    ...yyHssH..yyy.
    .....s..s......
"""
WINGS = (".XX..X. XXXxXXx .XxxXx. ..xxx..", "....... ....... XXXX... .xxXXx.")


def boar(phase: float, reach: float, angry: bool = False) -> Canvas:
    legs = Canvas(28, 20)
    for number, hip in enumerate((8, 19, 5, 16)):
        turn = math.tau * (phase + (0, 0.5, 0.5, 0)[number])
        x, y = round(hip + reach * math.cos(turn)), 17 - (reach > 0 and math.sin(turn) < -0.3)
        legs.box(x, y - 3, 3, 4, WOOD[1 + number // 2])
        legs.box(x, y + 1, 3, 1, WOOD[4])
    top = 3 + round(phase * 4) % 2
    eye = pixels("kk. .kk .pp" if angry else ".")
    return figure(28, 20, (legs, 0, 0), (pixels(BOAR), 2, top), (eye, 18, top + 5))


def spitter(bud: str, x: int, y: int) -> Canvas:
    return figure(20, 22, (pixels(STALK), 2, 14), (pixels(bud), 3 + x, 6 + y))


def creature_tags() -> dict[str, Tag]:
    return {
        "boar.walk": Tag([boar(n / 6, 1.4) for n in range(6)], 110),
        "boar.charge": Tag([boar(n / 4, 2.4, angry=True) for n in range(4)], 55),
        "spitter.idle": Tag([spitter(BUD, x, y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))], 200),
        "spitter.aim": Tag([spitter(PUFFED_BUD, x, -1) for x in (-1, -2)], 60),
        "wasp": Tag([figure(18, 14, (pixels(WASP), 1, 5), (pixels(wing), 4, 1)) for wing in WINGS], 40),
        "seed": Tag([figure(6, 6, (pixels(".zY. zZYy YYyH .yH."), 1, 1))]),
        "alarm": Tag([figure(6, 12, (pixels("Zz zY zY zY Yy Yy .. zY Yy"), 2, 1))]),
        "butterfly": Tag([pixels(wings) for wings in ("cX.Xc BcscB .B.B. .....", "..... .X.X. .csc. .B.B.",
                                                      "..... ..X.. ..s.. .....")], 90),
    }
