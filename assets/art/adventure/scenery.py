"""What stands in the levels and does nothing."""

import math
from random import Random
from typing import NamedTuple

from canvas import Canvas
from palette import FUR, LEAF, MEADOW, RED, WOOD, ramp

from .buildings import SLATES, THATCH, TILES, house
from .pixels import OUTLINE, Point, both_halves, drawn, line, polygons, rimmed, stamp
from .trees import broadleaf, pine
from .warden import stone

WELL = """
    ....PPPPPPPPPPPPpp.... ...PpppRpppRpppRpRR... ..pRRRRRRRRRRRRRRRMM.. .PppRpppRpppRpppRppRM.
    pRRRRRRRRRRRRRRRRRRMMM MMMMMMMMMMMMMMMMMMMMmm ..21..............21.. ..3244444555544444324.
    ..32......5.......32.4 ..32......5.......32.. ..32..xxxx5xxxxx..32.. ..32xxvvv343vvvvxx32..
    .x32vtsss232ssstvv32u. xvvvsnnnnnnnnnnnnsvvuu xvvvnnNbNNNNbbNnnnvvuu xxvvvvnNNNNNNNNnvvvuuu
    vxxxvvvvvvvvvvvvvuuuut vvtxxxxxxxxxxvvvuuutts vvtvvvvtvvvvtuuuutttss ttttttttttttttttssssss
    uvvvtvvvvtuuuutuuttsts .uuutuuuutuuuuttttsss. ...Lltttttttttsslsl...
"""
LAMP = """
    ...ut... ..vuut.. .vuuutt. uuuuttts .tzZZzs. .tZwwZs. .tzZZzs. .tYzzYs. .uuttts. ...ut...
""" + "...32... " * 13 + "..vuut.. ..vuut.. .vuuutt."
BARREL = """
    ..44444443.. .4333333332. 433443443321 .4333333321. 354444443321 vxxvvvvuuutt 454344343221
    454344343221 454344343221 vxxvvvvuuutt 343343332211 .3233232211.
"""
SCARECROW = """
    ......3443...... .....344433..... ...3444433322... .....555554..... .....5k55k4..... .....555554.....
    ......5224...... Y.qQQQpppRQqqJ.Y zYqQQQQpQQqqqJYy Y..J.QQQQqqJJ..y .....QLLQqq..... .....QLlqqJ.....
    .....qQqqqJ..... .....Yy32Yy..... .......32....... .......32....... .......32....... .......32.......
"""
STUMP = """
    ...555554... .5544444453. 554455554443 354444444432 335555554321 343232322121 343232322121
    33232L232211 32.3lL221.11
"""
DRIFTWOOD = """
    .................54....... ................543....... .5555544.......443........
    545555555555544455554444.. 5344443444444444444344443. 54333333333433333333333332
    .3222222.....22222222221..
"""
PILLAR = ("xxxxxxxxxxxxxv xvvvvvvvvvvvvu xvvvvvvvvvvvvu xvvvvvvvvvvvvu xxxxxxxxxxxxvu vuuuuuuuuuuutt "
          ".ssssssssssss. ..vxvvuuutts.. ..tuttttssss.. " + "..vxuvvtuuts.. " * 6 + "..vxuvBcuuts.. "
          "..vxucvtButs.. ..vxuvcBuuts.. ..vxuvBtuuts.. " + "..vxuvvtuuts.. " * 5 + "..vLuvvtuuts.. "
          "..LlLvvtults.. .xxlLvvvvuElt. xvvvvvvvvuuuut vuuuuuuuuuuttt vuuuuuuuuuuttt ttttttttttssss")
TOMB = both_halves("""
    ..xxxxxx .xvvvvvv xvvvvvxx xvvvvxxx xvvvvxtx xvvvvxxx xvvvvuxv xvvvxxuu xvvxxvxY xvvxvxxY xvvxuYYz
    xvvuxvvY xvvvxvuY xvvvxvuY xvvvxvuY xvvvxvuy xvvvxvvu xvvvxxvu xvvvuuuu xxxxxxxx uuuuuuuu .sssssss
    .tutttut .tutBtut .tutttut uuuuuuuu tttttttt
""")


class Piece(NamedTuple):
    picture: Canvas
    footprint: Point = (1, 1)  # in cells, up from the one that it stands on
    foot: int = 6  # how far it reaches below its pivot

    def pivot(self) -> Point:
        return self.picture.width // 2, self.picture.height - self.foot


def boat() -> Canvas:
    canvas = Canvas(44, 22)
    polygons(canvas, "N 1,8 43,8 36,18 28,20 6,20 2,17", "X 1,8 43,8 39,14 29,17 5,17 1,14",
             "b 1,8 43,8 40,12 29,15 5,15 1,12", "5 1,5 6,2 28,1 37,4 43,8 37,11 28,13 6,13 1,11",
             "1 3,6 7,4 28,3 38,7 28,11 7,11 3,10", "2 4,8 8,6 28,6 35,8 28,11 7,11",
             "4 11,3 15,3 15,12 11,12", "4 25,3 29,3 29,12 25,12", "5 6,9 33,4 33,5 6,10")
    canvas.outline(OUTLINE)
    return canvas


def wreck() -> Canvas:
    canvas = Canvas(64, 44)
    for x in range(12, 54, 8):
        line(canvas, (x + 2, 28), (x, 18), WOOD[2], 2)
        line(canvas, (x, 18), (x + 3, 9 + x * 5 % 7), WOOD[3], 2)
    polygons(canvas, "1 6,26 54,24 58,36 10,38", "4 27,30 35,2 38,3 31,30",
             "x 36,6 50,11 46,14 48,20 42,17 39,22 33,17", "X 36,6 48,10 42,12 38,17 34,15",
             "3 1,14 5,14 9,25 28,29 26,33 36,34 33,37 58,36 60,41 16,42 6,35",
             "5 1,14 4,13 9,24 28,28 28,30 8,27", "2 5,30 26,33 26,34 5,31", "2 7,35 33,37 33,38 8,36",
             "2 12,40 60,39 60,41 16,42")
    for x in range(38, 62, 7):
        line(canvas, (x, 37), (x + 3, 30), WOOD[4], 2)
        line(canvas, (x + 3, 30), (x + 2, 21 + x % 5), WOOD[4], 2)
    stamp(canvas, "LlL..L .lE.lE .l...E", 13, 30)
    canvas.outline(OUTLINE)
    return canvas


def haystack(rng: Random) -> Canvas:
    canvas = Canvas(22, 24)
    for y, radius in ((16, 10), (11, 8), (7, 5)):
        canvas.ball(11, y, radius, radius * 0.7, THATCH[1:], 0.1)
    for (x, y), color in list(canvas.pixels.items()):
        if (x, y + 1) in canvas.pixels and rng.random() < 0.12:
            canvas.box(x, y, 1, 2, THATCH[THATCH.index(color) - 1])
    stamp(canvas, "43 32 32", 10, 1)
    canvas.outline(OUTLINE)
    return canvas


def washing() -> Canvas:
    canvas = Canvas(48, 26)
    for x in (1, 45):
        stamp(canvas, "54 " + "32 " * 23, x, 1)
    for x in range(3, 45):
        canvas.put(x, 3 + round(2 * math.sin((x - 3) / 42 * math.pi)), WOOD[5])
    stamp(canvas, "XXXXXXXXXXx " * 4 + "XXxXXXXxXXx " * 5 + "ppRppppRppR XXxXXXXxXXx", 6, 5)
    stamp(canvas, "BBBBbBBBBb BBBBBBBBbb Bb.BBBBb.b " + "..BBBBb... " * 2 + "..BBbBb... ..bbbbb...", 20, 6)
    stamp(canvas, "zY.zY " * 4 + "zYyzYy", 34, 5)
    canvas.outline(OUTLINE)
    return canvas


def arch() -> Canvas:
    """It frames a doorway two cells wide."""
    canvas = Canvas(48, 44)
    for x in (0, 40):
        for y in (32, 22, 12):
            canvas.paste(stone("0,0 6,0 6,10 0,10", x + y), x, y)
    for x, corners in ((0, "3,1 15,0 15,8 8,13 0,13 0,5"), (31, "0,0 12,1 15,5 15,13 7,13 0,8")):
        canvas.paste(stone(corners, x), x, 2)
    canvas.paste(stone("0,0 16,0 14,11 2,11", 2), 15, 0)
    stamp(canvas, "..c... ..Cc.. .cCCc. .cCCc. ..BB..", 21, 4)
    return canvas


def boulder() -> Canvas:
    canvas = Canvas(24, 18)
    canvas.paste(stone("5,0 12,0 17,5 18,12 14,15 3,15 0,11 1,4", 1), 1, 0)
    canvas.paste(stone("2,0 6,1 7,5 5,7 0,6", 2), 15, 9)
    return canvas


def rock() -> Canvas:
    canvas = Canvas(22, 23)
    polygons(canvas, "u 1,19 3,9 8,1 13,3 15,9 19,10 21,19 15,22 5,22", "v 2,17 4,9 8,2 10,9 8,15 9,20",
             "x 4,10 8,1 13,3 10,7", "t 13,3 15,9 14,15 16,21 10,22 11,13", "x 14,11 19,10 19,13 15,14",
             "t 18,14 20,13 21,19 16,21")
    canvas.outline(OUTLINE)
    return canvas


def menhir() -> Canvas:
    canvas = stone("4,0 9,1 12,8 14,27 11,30 2,30 0,26 1,9", 7, 5)
    stamp(canvas, ".BcB. B...c c.B.B B.cB. .B... ..c.. .BBB. ..B..", 5, 12)
    return canvas


PIECES = {
    "House": Piece(house(Random(1), 88, 40, TILES), (5, 3), 8),
    "Cottage": Piece(house(Random(2), 80, 38, THATCH), (5, 3), 8),
    "Hut": Piece(house(Random(3), 58, 28, SLATES, boards=True), (3, 2), 8),
    "Oak": Piece(broadleaf(Random(4), LEAF)),
    "Beech": Piece(broadleaf(Random(5), ramp("0e2129 16403f 1f5c4a 2f7d52 55a05c 93c973"))),
    "Maple": Piece(broadleaf(Random(6), (*RED[:2], *FUR[1:5]))),
    "Apple": Piece(broadleaf(Random(7), (LEAF[0], *MEADOW[1::2], (226, 236, 150)), 0.8, fruit=True)),
    "Pine": Piece(pine(Random(8))),
    "Fir": Piece(pine(Random(9), 46)),
    "Well": Piece(rimmed(drawn(WELL)), foot=8),
    "Lamp": Piece(rimmed(drawn(LAMP)), foot=2),
    "Barrel": Piece(rimmed(drawn(BARREL))),
    "Boat": Piece(boat(), (0, 0), 10),
    "Boulder": Piece(boulder(), foot=7),
    "Rock": Piece(rock(), foot=7),
    "Menhir": Piece(menhir()),
    "Wreck": Piece(wreck(), (3, 1), 9),
    "Haystack": Piece(haystack(Random(3))),
    "Washing": Piece(washing(), (3, 1), 3),
    "Scarecrow": Piece(rimmed(drawn(SCARECROW)), foot=3),
    "Arch": Piece(arch(), (0, 0), 7),
    "Stump": Piece(rimmed(drawn(STUMP))),
    "Driftwood": Piece(rimmed(drawn(DRIFTWOOD)), foot=4),
    "Pillar": Piece(rimmed(drawn(PILLAR)), foot=8),
    "Tomb": Piece(rimmed(drawn(TOMB)), (1, 2), 7),
}
