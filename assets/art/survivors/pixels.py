"""Pixel maps in this game's letters."""

from canvas import Canvas, outlined_parts
from palette import BLUE, GOLD, LEAF, NIGHT, RED, SKIN, STONE, VIOLET, WOOD
from sheet import from_text

# Each ramp's letters run from shadow to highlight.
LETTERS = {"qrReE": RED, "hgGyYW": GOLD, "zxsST": SKIN, "KdmnoO": STONE, "jvVpPI": VIOLET, "AabBcC": BLUE,
           "tilLfF": LEAF, "DwuU": WOOD, "k": NIGHT}
LEGEND = {letter: color for letters, colors in LETTERS.items() for letter, color in zip(letters, colors)}
OUTLINE = NIGHT[0]


def drawn(text: str) -> Canvas:
    return from_text(text, LEGEND)


def figure(width: int, height: int, *parts: tuple[str, int, int]) -> Canvas:
    return outlined_parts(width, height, OUTLINE, ((drawn(text), left, top) for text, left, top in parts))


def outlined(text: str) -> Canvas:
    plain = drawn(text)
    return figure(plain.width + 2, plain.height + 2, (text, 1, 1))


def mirrored(text: str) -> str:
    """A left half, completed about its last column."""
    return " ".join(row + row[-2::-1] for row in text.split())
