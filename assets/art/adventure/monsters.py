"""The slime, the bat and the skeleton."""

from canvas import Canvas
from palette import RED
from sheet import Tag

from .pixels import OUTLINE, both_halves, drawn, grounded, stamp
from .puppet import Puppet

SKELETON = Puppet(
    {"down": """5..........5 54..uvvu..45 .44uvxvuu44. ..uvxvvuut.. .ttuuYyuttt. .xwwwwwwwwx.
                .wkkkwwkkkx. .wkpkwwkpkx. .xwwwkkwwxv. ...wwwwwx... ...wtwtwt...""",
     "up": """5..........5 54..uvvu..45 .44uvxvuu44. ..uvxvvuut.. .uvvvuuuutt. .ttttttttts.
              .xwwwwwwwxv. .xwwwvwwwxv. ..xwwwvwxv.. ...xxxxvv... ....vxxv....""",
     "side": """..5......... ..54uvvu.... ...44vxvu... ..uv44vvuu.. .ttuuuuuuYy. .xwwwwwwwww.
                .xwwwwkkkww. .vxwwwkpkww. ..vxwwwwwwk. ....vxwwww.. .....xtwtw.."""},
    {"down": "wwxwwxwx .ssxxss. .wwxwwx. .ssxxss. .JqYyqJ. .qQqqJJ. .q.qJ.J.",
     "up": "wwxwwxwx .sswxss. .wwwxwx. .sswxss. .JqqqqJ. .qQqqJJ. .q.qJ.J.",
     "side": "..xwwx.. ..xsss.. ..xwww.. ..xsss.. ..JqqY.. .JqQqq.. .J.q.q.."},
    limbs="xwxxw", blade="432", arc=RED[2:], thickness=1)
WINGS = (
    "Q.......... qQQ........ qJqQ....... .JJqQ...... .qJJqQ..... ..JqJJQ.... ..J.JJJq... ......JJ...",
    "........... ........... ...QQQ..... .QQqJqQ.... QqJJqJJQ... qJJqJJJJ... J.J.JJ.J... ...........",
    "........... ........... ........... ......QQ... ....QQqJ... ...QqJqJ... ..QqJqJJ... ..qJJ.J.... "
    "..qJ....... ..J........",
)
BAT = ".Q.. .QV. .qQQ qQQQ qYkQ qqQQ .qXj .Jqq ..J."


def slime(rx: float, ry: float, hop: int = 0) -> Canvas:
    canvas = Canvas(24, 24)
    middle = 21 - hop - ry * (1 if hop else 0.7)
    canvas.ball(12, middle, rx, ry, RED[1:5], 0.17)
    canvas.pixels = {(x, y): color for (x, y), color in canvas.pixels.items() if y < 20 - hop}
    stamp(canvas, ".ww w..", round(12 - rx * 0.6), round(middle - ry * 0.7))
    stamp(canvas, "wk...wk kk...kk ..mmm..", 9, round(middle - 1))
    canvas.outline(RED[0])
    return grounded(canvas, 12, 20, rx + 1 - hop / 2, 2.5)


def bat(wing: int, rise: int) -> Canvas:
    canvas = Canvas(24, 32)
    stamp(canvas, both_halves(WINGS[wing]), 1, 9 - rise)
    canvas.paste(drawn(both_halves(BAT)), 8, 9 - rise)
    canvas.outline(OUTLINE)
    return grounded(canvas, 12, 28, 6 - wing, 2)


def monster_tags() -> dict[str, Tag]:
    wobble = [slime(*size) for size in ((7, 7), (7.6, 6.4), (8.2, 5.8), (7.4, 6.6))]
    hop = [slime(9, 5), slime(6, 7.5, 1), slime(6.2, 6.6, 5), slime(6.8, 6, 4), slime(6.5, 6.8, 1),
           slime(9.5, 4.6)]
    return {
        "slime_idle": Tag(wobble, 170, pivot=(12, 18)),
        "slime_walk": Tag(hop, (150, 70, 100, 90, 70, 110), pivot=(12, 18)),
        "bat_fly": Tag([bat(0, 0), bat(1, 1), bat(2, 2), bat(1, 2)], 85, pivot=(12, 28)),
    } | SKELETON.clips("skeleton", 120, (400, 60, 70, 120, 200), {"down": -115, "up": -65, "side": -40})
