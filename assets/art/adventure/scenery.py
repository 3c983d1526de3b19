"""What stands in the levels and does nothing."""

from random import Random
from typing import NamedTuple

from canvas import Canvas
from palette import FUR, LEAF, MEADOW, RED, ramp

from .buildings import SLATES, THATCH, TILES, house
from .pixels import OUTLINE, Point, both_halves, drawn, polygons, rimmed, stamp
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
STUMP = """
    ...555554... .5544444453. 554455554443 354444444432 335555554321 343232322121 343232322121
    33232L232211 32.3lL221.11
"""
DRIFTWOOD = """
    .................54....... ................543....... .5555544.......443........ 545555555555544455554444..
    5344443444444444444344443. 54333333333433333333333332 .3222222.....22222222221..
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


def boulder() -> Canvas:
    canvas = Canvas(24, 18)
    canvas.paste(stone("5,0 12,0 17,5 18,12 14,15 3,15 0,11 1,4", 1), 1, 0)
    canvas.paste(stone("2,0 6,1 7,5 5,7 0,6", 2), 15, 9)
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
    "Menhir": Piece(menhir()),
    "Stump": Piece(rimmed(drawn(STUMP))),
    "Driftwood": Piece(rimmed(drawn(DRIFTWOOD)), foot=4),
    "Pillar": Piece(rimmed(drawn(PILLAR)), foot=8),
    "Tomb": Piece(rimmed(drawn(TOMB)), (1, 2), 7),
}
