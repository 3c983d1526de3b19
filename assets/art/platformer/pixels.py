"""Pixel maps in this game's letters."""

from canvas import Canvas, outlined_parts
from palette import BLUE, FUR, GOLD, LEAF, NIGHT, RED, SKIN, STONE, WOOD
from sheet import from_text

OUTLINE = WOOD[0]
LETTERS = {
    letter: color
    for letters, colors in (
        ("drfoO", FUR[:5]), ("Ww", SKIN[3::2]), ("k", NIGHT), ("mMRpP", RED[:5]), ("nNbBc", BLUE[:5]),
        ("hHyYzZ", GOLD), ("eElLgG", LEAF), ("012345", WOOD), ("stuvxX", STONE),
    )
    for letter, color in zip(letters, colors)
}


def pixels(text: str) -> Canvas:
    return from_text(text, LETTERS)


def figure(width: int, height: int, *parts: tuple[Canvas, int, int]) -> Canvas:
    return outlined_parts(width, height, OUTLINE, parts)
