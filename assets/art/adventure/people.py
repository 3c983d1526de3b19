"""The hero and the islanders."""

from canvas import Canvas
from palette import BLUE
from sheet import Tag

from .pixels import LEGEND, OUTLINE, drawn, grounded, line, stamp
from .puppet import PIVOT, SIZE, SWINGS, Puppet

FRONT = """
    .....oO..f..
    ...foOOoof..
    .ffoOOOooof.
    fooOOoooooff
    foooofoofofr
    rfofWWfoWffr
    rffiiiifiifr
    rWikiiiikiWr
    rWikiiiikiWr
    .rPiiiiiiPr.
    ..aWWiiWWa..
"""
BACK = """
    ..f..Oo.....
    ..fooOOof...
    .foOOOOooff.
    fooOOoooooff
    fooooooofofr
    rfoofoooffrr
    rffoffoffrfr
    WrfffrffrfrW
    arrfrrfrrrra
    .rrrrdrrdrr.
    ..drraarrd..
"""
PROFILE = """
    ...f..oO....
    ...fooOOoo..
    .ffoOOOOooo.
    ffooOOoooooo
    rfooooooofof
    rffoofofWfW.
    rfffofiiiii.
    rrffWfiikii.
    .rffaWiikiii
    rrrrrWPiiiW.
    ..rr.aWWWW..
"""
HERO = Puppet(
    {"down": FRONT, "up": BACK, "side": PROFILE},
    {"down": "RppPpppR bRRppRMN bBBBRpbN bBBBbRbN 122YY211 bBBbbbNN .bbNNbN.",
     "up": "RppppppR bRppRRMN bBpRBbbN bBpRbbbN 12RM2211 bBBbbbNN .bbNNbN.",
     "side": "..pRpppPp... .ppRMRppR... pR..bBBBb... R...bBBBb... ....1222Y... ...NbBBBb... ...NNbbbN..."},
    limbs="Bi523", blade="XxY", arc=BLUE[3:], thickness=2)
PUSHING = {"down": ((21, 28), (27, 28)), "up": ((30, 19), (18, 19)), "side": ((31, 24), (31, 22))}

KEEPER = """
    ....NbbbbN....
    ..NbbBBbbbNN..
    ..NNNNYYNNNn..
    .nnnnnnnnnnnn.
    ..xaaaaaaaax..
    .XXXXWiiWXXXx.
    .xWWkWiiWkWWx.
    .xWiiiPPiiiWx.
    .xXWXXaaXXWXv.
    ..XXXXXXXXXx..
    .NxXXXvvXXxxN.
    NbbXXXXXXXxbNn
    NbbNXXXXXxNbNn
    NbNbbXXXxbNnNn
    NbNbbbXxbbNnNn
    WiNbbbYNbbNnWa
    ..NbbbbNbbNn..
    ..NbbbYNbbNn..
    ..NNNNNnNNnn..
"""
FISHER = """
    ....YzzzYy....
    ...YzzzYYYy...
    ...yYYYYyyH...
    .YzzzzzYYYYyy.
    YYYyyyyyyyyyHH
    .H1AAAAAAAA1H.
    ..1akaaaaka1..
    .11akaaaaka11.
    .12aaaaaaaa21.
    .21.AaRRaA.12.
    .12XXXAAXXx21.
    ..XlLXXXXLlx..
    .RpLLLLLLllRR.
    .XXLgLLLLllxx.
    .aaLLEEELllaA.
    ...LLLLLlll...
    ...LLlEELll...
"""
CHILD = """
    ....YzzzYy....
    .p.YzzzzYYy.p.
    zpYzzYzYYYYypy
    zYYzYiYYiYYyYy
    YyYiiiiiiiiyyH
    y.WikiiiikiW.H
    ..WikiiiikiW..
    ...PiiRRiiP...
    ....QXWWXq....
    ...iQVXXQqW...
    ...WQVQQQqa...
    ...QVQQQqqJ...
    ...XXxXXxXx...
"""


def shut(face: str) -> str:
    """With the upper pixel of each eye closed."""
    rows = face.split()
    upper = next(number for number, row in enumerate(rows) if "k" in row)
    rows[upper] = rows[upper].replace("k", "i")
    rows[upper + 1] = rows[upper + 1].replace("iki", "kki", 1).replace("iiki", "iikk")
    return " ".join(rows)


def fallen() -> Canvas:
    canvas, standing = Canvas(SIZE, SIZE), HERO.pose("down", head=shut(FRONT))
    for (x, y), color in standing.pixels.items():
        if color != LEGEND["_"]:
            canvas.put(45 - y, x + 3, color)
    return grounded(canvas, 24, 31, 12, 3.4)


def hero_tags() -> dict[str, Tag]:
    tags = HERO.clips("hero", 85, (50, 50, 60, 70, 70), {})
    rest, sunk = tags["hero_idle_down"].frames
    blink = HERO.pose("down", head=shut(FRONT))
    tags["hero_idle_down"] = Tag([rest, sunk, rest, blink, rest, sunk], (620, 420, 300, 110, 210, 420),
                                 pivot=PIVOT)
    for view, swing in SWINGS.items():
        x, y = swing.ahead
        tags[f"hero_push_{view}"] = Tag([HERO.pose(view, stride, (x, max(y, 0)), PUSHING[view])
                                         for stride in (1, 0.1, -1, -0.1)], 160, pivot=PIVOT)
        wince = "" if view == "up" else shut(HERO.heads[view])
        flung = ((28, 22), (29, 20)) if x else ((17, 21), (31, 21))[::y]
        tags[f"hero_hurt_{view}"] = Tag([HERO.pose(view, -0.6, (-x * back, -back * abs(y)), flung, head=wince)
                                         for back in (2, 1)], 120, False, PIVOT)
    reel = [HERO.pose(view, lean=(0, sink), head=shut(FRONT) if view == "down" else "")
            for view, sink in (("down", 0), ("side", 0), ("up", 1), ("down", 2), ("down", 3))]
    tags["hero_fall"] = Tag([*reel, fallen()], (140, 110, 110, 160, 260, 500), False, PIVOT)
    cheer = FRONT.replace(".rPiiiiiiPr.", ".rPiiMMiiPr.")
    tags["hero_lift"] = Tag([HERO.pose("down", lean=(0, 1)),
                             HERO.pose("down", 0, (0, -1), ((17, 14), (31, 14)), head=cheer)], 120, False,
                            PIVOT)
    return tags


def islander(text: str, boots: str, sink: int, holds: str = "") -> Canvas:
    canvas, body = Canvas(32, 32), drawn(text)
    stamp(canvas, boots, 16 - drawn(boots).width // 2, 26)
    canvas.paste(body, 9, 27 - body.height + sink)
    if holds == "stick":
        line(canvas, (8, 19), (8, 28), LEGEND["3"])
        stamp(canvas, "44. 3.4", 8, 18)
    canvas.outline(OUTLINE)
    if holds == "rod":
        line(canvas, (22, 24 + sink), (29, 8 + sink), LEGEND["4"])
        line(canvas, (30, 9 + sink), (30, 26), LEGEND["x"])
        stamp(canvas, "pp XX", 29, 26 + sink)
    return grounded(canvas, 16, 29, 7, 2.6)


def people_tags() -> dict[str, Tag]:
    tags = hero_tags()
    for name, text, boots, holds, milliseconds in (
            ("keeper", KEEPER, ".tt..tt. .21..21. 221..221", "stick", 700),
            ("fisher", FISHER, ".ll..ll. .Yy..Yy. YYy..YYy", "rod", 560),
            ("child", CHILD, ".W..W. .W..W. RR..RR", "", 280)):
        frames = [islander(text, boots, sink, holds) for sink in (0, 1)]
        tags[f"{name}_idle"] = Tag(frames, milliseconds, pivot=(16, 28))
    return tags
