"""What the games' menus share: the display font and two sounds."""

from pathlib import Path

from synth import bell, chain, delay, echo, envelope, gain, mix, note, save, tone, triangle

from .letters import KERNING, SHEETS
from .truetype import Font, Glyph, encode


def closest(left: Glyph, right: Glyph, most: int) -> int:
    """How far two glyphs can close up before they touch, if only at a corner."""
    halo = {(x + dx, y + dy) for x, y in left.pixels for dx in (0, 1) for dy in (-1, 0, 1)}
    clashes = {x - right_x for x, y in halo for right_x, right_y in right.pixels if y == right_y}
    return max(n for n in range(most + 1) if left.advance - n not in clashes)


def display_font() -> Font:
    glyphs = {" ": Glyph(frozenset(), 5)}
    for characters, top, sheet in SHEETS:
        pictures = zip(*(line.split() for line in sheet.strip().splitlines()), strict=True)
        for character, rows in zip(characters, pictures, strict=True):
            ink = ((x, top - 1 - y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#")
            glyphs[character] = Glyph(frozenset(ink), len(rows[0]) + 1)
    pairs = {
        (left, right): -pixels
        for lefts, rights, most in KERNING for left in lefts for right in rights
        if (pixels := closest(glyphs[left], glyphs[right], most))
    }
    # Capitals have as much room above as below, so a label sits in the middle of its box.
    return Font("Strata Display", em=16, ascent=14, descent=3, cap_height=11, x_height=8,
                missing=glyphs["\ufffd"], glyphs=glyphs, kerning=pairs)


def make(folder: Path) -> None:
    (folder / "display.ttf").write_bytes(encode(display_font()))

    tick = chain(tone(note("E5"), 0.015, triangle), tone(note("A5"), 0.06, triangle))
    save(folder / "move.wav", envelope(tick, decay=0.025), peak=0.35)
    chime = mix(gain(bell(note("A5"), 0), 0.7), delay(bell(note("E6"), 0), 0.06))
    save(folder / "confirm.wav", echo(envelope(chime, decay=0.15), 0.09, 0.2, repeats=1), peak=0.45)
