"""The keep, the horde's camps, towers and walls. Each stands on the bottom of its frame."""

import math
from pathlib import Path

from canvas import Canvas, shade
from palette import BLUE, GOLD, INK, RED, STONE, WOOD, Ramp
from sheet import Tag, save_sheet

from .pixels import picture, rod, stamp

SKULL = ".5555. 555554 5k5k54 555544 .4.4.."
CANNON = "..yYy.......y. .yYYYyYyyyyyYo oyyyyOyyyyyyyk .OOOOoOOOOOOOo ..ooo.......o."


def masonry(canvas: Canvas, left: int, top: int, width: int, height: int, curved: bool = False) -> None:
    for y in range(height):
        for x in range(width):
            column, joint = divmod(x + y // 3 % 2 * 3, 6)
            level = 0.68 + (column * 7 + y // 3 * 5) % 4 * 0.04 - 0.2 * y / height
            level += 0.2 - 0.6 * (x / width - 0.2) ** 2 * 1.6 - 0.1 if curved else 0
            level -= 0.18 if y % 3 == 2 or joint == 5 else 0
            canvas.put(left + x, top + y, shade(STONE, level, x, y, 0))


def battlements(canvas: Canvas, left: int, top: int, width: int) -> None:
    canvas.box(left, top + 3, width, 2, STONE[4])
    canvas.box(left, top + 5, width, 1, STONE[1])
    for x in range(left, left + width - 2, 5):
        stamp(canvas, "555 443 443", x, top)


def cone(
    canvas: Canvas, middle: int, top: int, radius: int, height: int, colors: Ramp, stripes: int = 0
) -> None:
    """A tiled roof, or with stripes a tent."""
    for x in range(-radius, radius):
        across = (x + 0.5) / radius
        hem = height + round(radius * 0.3 * math.sqrt(1 - across**2))
        for y in range(round(abs(across) ** 0.85 * height), hem):
            side = (x + 0.5) / max(1, radius * min(1, (y + 1) / height) ** 1.18)
            pale = stripes and math.floor(side * stripes + 0.5) % 2
            level = 0.52 - 0.26 * side + (0.25 if pale else 0) - (0.14 if not stripes and y % 3 == 2 else 0)
            canvas.put(middle + x, top + y, shade(WOOD if pale else colors, level, x, y))


def flag(canvas: Canvas, x: int, top: int, colors: Ramp, frame: int) -> None:
    canvas.box(x, top, 1, 11, WOOD[4])
    canvas.put(x, top - 1, GOLD[4])
    for along in range(9):
        wave = math.sin(along * 0.8 - frame * math.pi / 2)
        color = colors[3 if wave > -0.3 else 2]
        canvas.box(x + 1 + along, top + 1 + round(wave * along / 7), 1, 5 - along // 3, color)


def stakes(canvas: Canvas, left: int, bottom: int, count: int, height: int) -> None:
    for number in range(count):
        tall = height + number * 5 % 3
        stamp(canvas, ".z. zXx " + "XxW " * (tall - 6) + "www XxW xWW WWw", left + number * 3, bottom - tall)


def keep(frame: int) -> Canvas:
    canvas = Canvas(84, 104)
    masonry(canvas, 26, 34, 32, 44, curved=True)
    cone(canvas, 42, 12, 19, 22, BLUE)
    flag(canvas, 42, 2, GOLD, frame)
    for x in (31, 40, 49):
        stamp(canvas, ".1. 1Y1 1y1 1O1 444", x, 45)
    canvas.box(14, 66, 56, 8, STONE[2])
    banner = "yyyyyyyy " + "BccCcccB " * 3 + "BcyyyycB BccyyccB BccccccB BccccccB Bcc..ccB Bc....cB"
    stamp(canvas, banner, 38, 54)
    masonry(canvas, 14, 76, 56, 25)
    battlements(canvas, 15, 71, 55)
    for middle in (14, 70):
        masonry(canvas, middle - 9, 62, 18, 41, curved=True)
        cone(canvas, middle, 44, 12, 18, BLUE)
        flag(canvas, middle, 34, BLUE, frame + middle)
        for y in (72, 86):
            stamp(canvas, ".1. 1Y1 1O1 444", middle - 3, y)
    arch = "....455554.... ..45kkkkkk43.. .4kkWxwxWwkk3. 4kwxWxwxWwxWk3 "
    stamp(canvas, arch + ("4kwxWxwxWwxWk3 " * 3 + "3k1212121212k2 ") * 3, 35, 85)
    for x in (29, 52):
        stamp(canvas, (".Y. yYO .O. .w.", "Y.. Oyy .O. .w.")[frame % 2], x, 86)
    canvas.outline(INK)
    return canvas


def camp(frame: int) -> Canvas:
    canvas = Canvas(60, 68)
    cone(canvas, 30, 16, 25, 38, RED, stripes=3)
    for degrees in (-115, -65):
        rod(canvas, 30, 17, degrees, "xxXXz5")
    flag(canvas, 30, 4, RED, frame)
    stamp(canvas, SKULL, 27, 36)
    for y in range(17):
        canvas.box(29 - y // 3, 44 + y, 2 + y // 3 * 2, 1, INK if y < 13 + frame % 2 else RED[0])
    stakes(canvas, 3, 66, 6, 11)
    stakes(canvas, 39, 66, 6, 11)
    canvas.outline(INK)
    return canvas


def stronghold(frame: int) -> Canvas:
    canvas = Canvas(84, 96)
    stakes(canvas, 21, 70, 14, 26)
    cone(canvas, 42, 16, 28, 30, RED)
    flag(canvas, 42, 6, RED, frame)
    for side in (-1, 1):
        for step in range(14):
            bend = step / 13
            x, y = 42 + side * (7 + 13 * math.sin(bend * 1.9)), 40 - 20 * bend**1.6
            canvas.ball(x, y, 3.2 - 2.2 * bend, 3.2 - 2.2 * bend, STONE[2:], 0.2)
    canvas.ball(42, 43, 9, 8, STONE[2:], 0.25)
    stamp(canvas, "kkk....kkk kEek..keEk .kkk..kkk. ....kk.... .......... .5k5k5k54. .5k5k5k54.", 37, 42)
    for middle in (14, 70):
        stakes(canvas, middle - 9, 93, 6, 34)
        cone(canvas, middle, 44, 13, 18, RED, stripes=2)
        flag(canvas, middle, 34, RED, frame + middle)
        stamp(canvas, SKULL, middle - 3, 72)
    stakes(canvas, 23, 94, 13, 22)
    canvas.box(34, 79, 16, 15, INK)
    stamp(canvas, "2333333333333332 " + "5..5..5..5..5..5 " * 2, 34, 78)
    stamp(canvas, ("e.e......y.y", "e.e.........")[frame == 3], 36, 86)
    canvas.outline(INK)
    return canvas


def tower(colors: Ramp) -> Canvas:
    canvas = Canvas(22, 32)
    if colors is RED:
        stakes(canvas, 4, 31, 5, 19)
    else:
        masonry(canvas, 3, 12, 16, 19, curved=True)
    rim = WOOD if colors is RED else STONE
    canvas.ball(11, 11, 10, 7, rim, -0.1)
    canvas.ball(11, 8, 10, 7, rim[3:], 0.3)
    canvas.ball(11, 8, 7, 4.5, rim[1:4], -0.1)
    canvas.box(8, 18, 6, 7, colors[2])
    canvas.box(9, 18, 3, 8, colors[3])
    stamp(canvas, "yy Oy", 10, 20)
    canvas.outline(INK)
    return canvas


def wall(joins: int) -> Canvas:
    """`joins` has a bit for a neighbour to the east, west, north and south."""
    canvas = Canvas(16, 26)
    east, west, north, south = (bool(joins >> bit & 1) for bit in range(4))
    left, right = 0 if west else 1, 16 if east else 15
    top, bottom = 0 if north else 2, 16
    for y in range(top, bottom):
        for x in range(left, right):
            canvas.put(x, y, STONE[2] if y % 4 == 3 or (x + y // 4 * 2) % 5 == 0 else STONE[3])
    masonry(canvas, left, bottom, right - left, 9)
    for edge, y in ((north, top), (south, bottom - 4)):
        if not edge:
            canvas.box(left, y + 2, right - left, 2, STONE[4])
            for x in (2, 10):
                stamp(canvas, "5555 5554 4433 3322", x, y - 1)
    for edge, x in ((west, left), (east, right - 3)):
        if not edge:
            canvas.box(x, top, 3, bottom - top, STONE[4])
            for y in (2, 10):
                stamp(canvas, "555 554 554 332 221", x, y)
    canvas.outline(INK)
    return canvas


def save(folder: Path) -> None:
    flagged = {"keep": keep, "camp": camp, "stronghold": stronghold}
    clips = {name: Tag([draw(frame) for frame in range(4)], 150) for name, draw in flagged.items()}
    clips["turret"] = Tag([tower(BLUE)])
    clips["lookout"] = Tag([tower(RED)])
    clips["wall"] = Tag([wall(joins) for joins in range(16)])
    clips["cannon"] = Tag([picture(CANNON)])
    save_sheet(folder / "buildings", clips)
