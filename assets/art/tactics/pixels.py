"""Pixel maps in this game's letters."""

import math

from canvas import Canvas, outlined_parts
from palette import BLUE, GOLD, INK, LEAF, RED, SKIN, STONE, WOOD, Color
from sheet import from_text

LEGEND: dict[str, Color] = {
    "k": INK,
    **dict(zip("12345", STONE[1:])),
    **dict(zip("bBcC", BLUE[1:])),
    **dict(zip("rReE", RED[1:])),
    **dict(zip("tsST", SKIN[1:])),
    **dict(zip("oOyY", GOLD[1:])),
    **dict(zip("wWxXz", WOOD[1:])),
    **dict(zip("gGhH", LEAF[2:])),
}


def stamp(canvas: Canvas, rows: str, left: int, top: int) -> None:
    canvas.paste(from_text(rows, LEGEND), left, top)


def picture(rows: str, outlined: bool = True) -> Canvas:
    plain = from_text(rows, LEGEND)
    return outlined_parts(plain.width + 2, plain.height + 2, INK, [(plain, 1, 1)]) if outlined else plain


def rod(canvas: Canvas, x: int, y: int, degrees: float, letters: str) -> None:
    """A straight line from a point, with a pixel for each letter."""
    dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    longer = max(abs(dx), abs(dy))
    for step, letter in enumerate(letters):
        canvas.put(x + round(dx / longer * step), y + round(dy / longer * step), LEGEND[letter])
