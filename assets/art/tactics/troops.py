"""The six kinds of troop. Each faces right, with its feet four pixels above the bottom of its frame."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from canvas import Canvas
from palette import INK
from sheet import Tag, save_sheet

from .pixels import rod, stamp


class Pose(NamedTuple):
    legs: int = 0  # standing, or one of four steps
    bob: int = 0
    lean: int = 0
    swing: int = 0  # at rest, wound up, striking or following through


LEGS = (".12.12. .ww.ww.", ".12..12 ww...ww", "..122.. ..www..", "12..12. w...ww.", "..212.. ..www..")
BARE_LEGS = tuple(legs.replace("1", "g").replace("2", "G") for legs in LEGS)

SOLDIER = """
    .BcC...
    Bc.c...
    ..343..
    .23443.
    1223332
    .1SkSk.
    .BsSSs.
    BBBccB.
    .bwyww.
"""
SHIELD = "cccC Byyc Byyc .Bc."
ARCHER = """
    .y.Bc..
    .OBBcc.
    .bBBBBc
    bbSkSk.
    5bsSSS.
    xWxxXx.
    WwWxxW.
    .bbByB.
"""
GOBLIN = """
    Re.......
    .ReeE....
    .rReeeE..
    HhRHkHkhH
    .GrhHHH..
    ..rG5k5..
    ..rReeR..
    ..wRRew..
"""
RAIDER = """
    ..y.O....
    ..rRRe...
    .rR5554..
    Hh45k5khH
    .Gr4545..
    .xrRReR..
    .WrrReR..
    ..rwyww..
"""
HORSE = """
    .............x.x.
    ............wXXX.
    ...........wxXkX5
    ..........wxXXXX5
    .ww.BcccccwxXx.xW
    w.xBBccCcccXXx...
    w.xBBcyYcccXx....
    w.WbBBccBBBxW....
    ...ybybybybW.....
"""
HOOVES = (
    "..Wx.W...xW.x ..W..w...W..W ..5..4...5..5",
    ".Wx......W.xx WW.w......W.WW 5..4......4..5",
    "..WxW....xWx. ...WW....WW.. ....55..55...",
    "...xW...Wxx.. ....WW.WW.W.. .....5.5..5..",
    "..Wx.W...xWxx .WW..w....W.W .5...4....5..",
)
RIDER = """
    yYY...
    O.455.
    .34554
    .34kkk
    .2344.
    4BccC4
    3BcyC.
    .2344.
    ..23..
    ..122.
"""
OGRE = """
    .......5.....5..
    .......4.233.4..
    .......42344324.
    ...5..5.RRRRRR..
    ..2343.ReeyeEy..
    .234443ReeeEEEe.
    .122332R5rrr5e..
    .ReeERwRReeeeR..
    RReeRRRwRRRRRe..
    RReRReeewEEEeeR.
    RReRReeEEwEEEeR.
    wxWrReeeEEwEEe..
    ReeRrReeeeeweR..
    .RR.wWWxyYxWWw..
    ....WxxXxxXxW...
    ....W.xW.xW.W...
"""
OGRE_LEGS = (
    ".RRe...RRe. .RRe...RRe. .wWWx..wWWx",
    "RRe.....RRe RRe.....wWx wWx........",
    "..RRe.RRe.. ..RRe.RRe.. ..wWWxwWWx.",
    "RRe.....RRe wWx.....RRe ........wWx",
    "..RRe.RRe.. ..RRe.RRe.. ..wWWxwWWx.",
)
BOWS = (
    "X.. 4X. 4.X 4.X 4.x 4x. x..",
    "...X... ..4.X.. .4...X. Szzzzz5 .4...x. ..4.x.. ...x...",
)


def slash(canvas: Canvas, pose: Pose, x: int, y: int) -> None:
    """The trail of a blow, which has no outline."""
    canvas.outline(INK)
    if pose.swing == 2:
        stamp(canvas, "55.... ..55.. ...55. ....55 ....55", x, y)


def on_foot(body: str, legs: tuple[str, ...], pose: Pose) -> tuple[Canvas, int, int]:
    """A small figure, and where its hand is."""
    canvas = Canvas(24, 24)
    lines = body.split()
    stamp(canvas, legs[pose.legs], 8, 18)
    stamp(canvas, body, 11 - len(lines[0]) // 2 + pose.lean, 18 - len(lines) + pose.bob)
    return canvas, 15 + pose.lean, 16 + pose.bob


def soldier(pose: Pose) -> Canvas:
    canvas, x, y = on_foot(SOLDIER, LEGS, pose)
    rod(canvas, x, y, (-80, -115, 0, 35)[pose.swing], "Sy4445")
    stamp(canvas, SHIELD, x - 8, y - 2)
    slash(canvas, pose, x + 1, y - 7)
    return canvas


def goblin(pose: Pose) -> Canvas:
    canvas, x, y = on_foot(GOBLIN, BARE_LEGS, pose)
    rod(canvas, x - 1, y + 1, (-35, -80, 0, 30)[pose.swing], "hw3445")
    slash(canvas, pose, x, y - 6)
    return canvas


def bowman(body: str, legs: tuple[str, ...], pose: Pose) -> Canvas:
    canvas, x, y = on_foot(body, legs, pose._replace(lean=min(pose.lean, 0)))
    drawn = pose.swing == 1
    stamp(canvas, BOWS[drawn], x - (2 if drawn else 1) + (pose.swing == 2), y - 4 - (pose.swing > 0))
    canvas.outline(INK)
    return canvas


def knight(pose: Pose) -> Canvas:
    canvas = Canvas(36, 32)
    x, y = 9 + pose.lean, 16 + pose.bob
    stamp(canvas, HOOVES[pose.legs], 10, 25)
    stamp(canvas, HORSE, x, y)
    stamp(canvas, RIDER, x + 4, y - 4)
    rod(canvas, x + 10, y + 2, (-75, -45, 5, 12)[pose.swing], "4zzzzzzzzz55")
    if pose.swing == 0:
        stamp(canvas, ("cCC. BccC", "cCCC Bc..")[pose.bob != 0], x + 13, y - 7)
    canvas.outline(INK)
    return canvas


def ogre(pose: Pose) -> Canvas:
    canvas = Canvas(44, 36)
    x, y = 13 + pose.lean, 13 + pose.bob
    stamp(canvas, OGRE_LEGS[pose.legs], 17, 29)
    stamp(canvas, OGRE, x, y)
    degrees = (-65, -100, 5, 30)[pose.swing]
    for offset, letters in enumerate(("eeWWWWWwWW", "EExxxxx5xx", "eRWWWXXXXX")):
        upright = pose.swing < 2
        rod(canvas, x + 15 + offset * upright, y + 10 - offset * (not upright), degrees, letters)
    slash(canvas, pose, x + 20, y)
    return canvas


def fallen(standing: Canvas, flat: bool) -> Canvas:
    """Thrown back, and then lying on its back."""
    canvas = Canvas(standing.width, standing.height)
    middle, floor = standing.width // 2, standing.height - 4
    for (x, y), color in standing.pixels.items():
        if flat:
            canvas.put(middle + 5 - (floor - y), floor - 2 - (x - middle) * 3 // 4, color)
        else:
            canvas.put(x - (floor - y) // 2, y - 2, color)
    return canvas


def save(folder: Path) -> None:
    figures: dict[str, Callable[[Pose], Canvas]] = {
        "soldier": soldier,
        "archer": lambda pose: bowman(ARCHER, LEGS, pose),
        "knight": knight,
        "goblin": goblin,
        "raider": lambda pose: bowman(RAIDER, BARE_LEGS, pose),
        "ogre": ogre,
    }
    blow = (Pose(0, 0, -1, 1), Pose(0, 0, -1, 1), Pose(1, 0, 1, 2), Pose(1, 1, 1, 3), Pose())
    for name, draw in figures.items():
        clips = {
            "idle": Tag([draw(Pose()), draw(Pose(bob=1))], 480),
            "walk": Tag([draw(Pose(step, step % 2 - 1)) for step in (1, 2, 3, 4)], 110),
            "attack": Tag([draw(pose) for pose in blow], 80, loops=False),
            "fall": Tag([fallen(draw(Pose(swing=3)), flat) for flat in (False, True)], 140, loops=False),
        }
        save_sheet(folder / name, clips)
