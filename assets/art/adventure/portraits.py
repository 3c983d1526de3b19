"""The faces beside the dialogue."""

from canvas import Canvas
from palette import BLUE, CAVE, GOLD, HAZE, SKIN, VIOLET, WATER, Ramp
from sheet import Tag

from .pixels import LEGEND, OUTLINE, oval, polygons, recolored, stamp, within
from .warden import Pose, warden

SIZE = 40
EYES = ".kkkk......kkkk. kwnwk......kwnwk .wNnk......wNnk. .wBNw......wBNw. ..aa........aa.."


def face(canvas: Canvas, top: int = 9) -> None:
    polygons(canvas, "a 16,28 24,28 24,34 20,36 16,34")
    for x in (9, 31):
        oval(canvas, x, 22, 2, 3, LEGEND["W"])
    for cx, cy, rx, letter in ((20, 20, 10.5, "W"), (19.2, 19.4, 9.6, "i")):
        oval(canvas, cx, cy + (top - 9) / 2, rx, rx + 1 - (top - 9) / 2, LEGEND[letter])
    stamp(canvas, ".W Wa", 19, 23)


def hero() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    polygons(canvas, "r 6,14 34,14 34,25 31,31 28,28 12,28 9,31 6,25", "b 5,40 8,35 15,32 25,32 32,35 35,40",
             "B 6,40 9,36 15,34 17,40")
    face(canvas)
    polygons(canvas, "R 11,31 20,34 29,31 30,35 27,37 29,40 22,40 21,38 10,35",
             "p 11,31 20,34 29,31 28,34 20,36 11,34",
             "W 10,14 30,14 30,18 26,17 22,19 17,17 10,19",
             "f 5,19 6,10 3,9 9,6 15,3 20,3 24,0 24,3 30,5 36,7 33,9 35,19 31,23 29,14 26,17 24,12 20,18 "
             "17,12 13,17 11,14 9,23",
             "o 7,14 8,9 15,4 23,4 29,6 31,12 27,9 26,14 23,9 20,15 17,9 13,14 12,10",
             "O 10,9 15,5 22,5 25,7 20,7 19,10 17,7 13,10")
    stamp(canvas, EYES, 12, 18)
    stamp(canvas, "PP............PP ................ .....A....A..... ......AAAA......", 12, 24)
    return canvas


def keeper() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    polygons(canvas, "N 2,40 5,33 14,29 26,29 35,33 38,40", "b 3,40 6,34 12,31 13,40",
             "x 6,13 34,13 35,21 31,24 9,24 5,21")
    face(canvas)
    polygons(canvas, "x 8,21 13,25 27,25 32,21 32,30 27,37 20,40 13,37 8,30",
             "X 9,23 13,26 27,26 29,25 28,32 25,31 23,38 20,35 17,38 15,32 13,34 9,29",
             "v 12,29 20,25 28,29 23,30 20,29 17,30", "X 11,28 16,24 24,24 29,28 23,28 20,27 17,28",
             "N 6,9 8,4 15,2 25,2 32,4 34,9 31,12 9,12", "b 8,7 10,4 16,3 25,3 28,5 16,6",
             "a 10,14 30,14 30,16 10,16", "n 9,10 31,10 33,14 26,15 14,15 7,14")
    stamp(canvas, ".zY. zYYy .yH.", 18, 6)
    stamp(canvas, ".XXXXX....XXXXX. XXxxxX....XxxxXX ..akka....akka.. ..Wkka.iW.akkW.. ...WW.iiWa.WW... "
          ".PP...PwPa...PP. ......PPpa...... .......aa.......", 12, 17)
    stamp(canvas, "MMMM", 18, 29)
    return canvas


def fisher() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    polygons(canvas, "1 6,14 34,14 34,28 6,28", "X 4,40 7,35 15,32 25,32 33,35 36,40",
             "R 6,36 34,36 35,38 5,38",
             "L 11,33 15,32 15,38 25,38 25,32 29,33 29,40 11,40")
    face(canvas)
    polygons(canvas, "1 9,13 31,13 31,21 27,16 21,15 15,17 12,16 9,21")
    stamp(canvas, EYES.replace("N", "2").replace("B", "3").replace("n", "k"), 12, 18)
    stamp(canvas, "M......M .MwwwwM. ..MppM..", 16, 26)
    canvas = recolored(canvas, {SKIN[4]: SKIN[2], SKIN[3]: (190, 118, 90), SKIN[2]: SKIN[1]})
    for x in (5, 31):
        stamp(canvas, ".221 2211 .110 .221 2211 .110 .221 .pR. .21. .2.1", x, 26)
    polygons(canvas, "H 1,17 9,10 31,10 39,17 35,18 28,14 12,14 5,18", "y 10,10 12,3 20,1 28,3 30,10",
             "Y 11,9 13,4 20,2 25,3 26,9", "Y 1,16 9,9 31,9 39,16 29,12 11,12", "z 14,7 15,4 19,3 18,7",
             "z 4,13 9,9 20,9 20,10 10,11")
    return canvas


def child() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    polygons(canvas, "y 2,27 2,16 7,11 10,16 7,24", "y 38,27 38,16 33,11 30,16 33,24",
             "z 3,22 3,16 7,12 7,17",
             "Y 37,22 37,16 33,12 33,17", "Q 9,40 11,35 16,33 24,33 29,35 31,40")
    face(canvas, 11)
    polygons(canvas, "X 13,34 16,32 20,35 24,32 27,34 24,38 20,36 16,38",
             "y 8,22 8,13 13,7 20,5 27,7 32,13 32,22 29,17 24,16 20,12 16,16 11,17",
             "Y 9,17 9,13 14,8 20,6 26,8 30,13 30,16 24,14 20,10 16,14", "z 11,13 14,9 19,7 18,10 14,13")
    for x in (6, 30):
        stamp(canvas, "p..p pPpR pRRR R..R", x, 10)
    stamp(canvas, EYES.replace("N", "l").replace("B", "g").replace("n", "e"), 12, 19)
    stamp(canvas, "PPa..........aPP .P....MMMM....P. ......MppM...... .......MM.......", 12, 25)
    return canvas


def framed(figure: Canvas, backdrop: Ramp) -> Tag:
    canvas = Canvas(SIZE, SIZE)
    canvas.box(0, 0, SIZE, SIZE, backdrop[0])
    for point in within(20, 21, 19, 19):
        canvas.put(*point, backdrop[1])
    figure.outline(OUTLINE)
    canvas.paste(figure, 0, 0)
    return Tag([canvas])


def portrait_tags() -> dict[str, Tag]:
    giant = Canvas(SIZE, SIZE)
    giant.paste(warden(Pose()), -20, -7)
    return {"hero": framed(hero(), WATER), "keeper": framed(keeper(), GOLD),
            "fisher": framed(fisher(), BLUE[1:]),
            "child": framed(child(), HAZE), "warden": framed(giant, (CAVE[0], VIOLET[1]))}
