"""Pictures from text, and a sprite sheet of them in Aseprite's format."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from canvas import Canvas
from palette import BLUE, GOLD, LEAF, NIGHT, RED, SKIN, STONE, VIOLET, WOOD

# Each ramp's letters run from shadow to highlight.
LETTERS = {"qrReE": RED, "hgGyYW": GOLD, "zxsST": SKIN, "KdmnoO": STONE, "jvVpPI": VIOLET, "AabBcC": BLUE,
           "tilLfF": LEAF, "DwuU": WOOD, "k": NIGHT}
LEGEND = {letter: color for letters, colors in LETTERS.items() for letter, color in zip(letters, colors)}
OUTLINE = NIGHT[0]

Clip = tuple[int, Sequence[Canvas]]  # milliseconds a frame, and the frames


def drawn(text: str) -> Canvas:
    """Rows of letters, parted by blanks. A dot is transparent."""
    rows = text.split()
    canvas = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                canvas.put(x, y, LEGEND[letter])
    return canvas


def figure(width: int, height: int, *parts: tuple[str, int, int]) -> Canvas:
    """Pieces of text at their places, back to front, with one outline around them all."""
    canvas = Canvas(width, height)
    for text, left, top in parts:
        canvas.paste(drawn(text), left, top)
    canvas.outline(OUTLINE)
    return canvas


def outlined(text: str) -> Canvas:
    plain = drawn(text)
    return figure(plain.width + 2, plain.height + 2, (text, 1, 1))


def mirrored(text: str) -> str:
    """A left half, completed about its last column."""
    return " ".join(row + row[-2::-1] for row in text.split())


def save_sheet(path: Path, clips: Mapping[str, Clip], width: int = 320) -> None:
    """Writes `path` as JSON with a tag for each clip, and its picture beside it."""
    frames: list[object] = []
    tags: list[object] = []
    placed: list[tuple[Canvas, int, int]] = []
    x = y = bottom = 0
    for name, (duration, canvases) in clips.items():
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(canvases) - 1})
        for number, canvas in enumerate(canvases):
            if x + canvas.width > width:
                x, y = 0, bottom
            box = {"x": x, "y": y, "w": canvas.width, "h": canvas.height}
            frames.append({"filename": f"{name} {number}", "frame": box, "duration": duration})
            placed.append((canvas, x, y))
            x, bottom = x + canvas.width, max(bottom, y + canvas.height)
    picture = Canvas(width, bottom)
    for canvas, x, y in placed:
        picture.paste(canvas, x, y)
    picture.save(path.with_suffix(".png"))
    meta = {"image": path.with_suffix(".png").name, "size": {"w": width, "h": bottom}, "frameTags": tags}
    path.write_text(json.dumps({"frames": frames, "meta": meta}) + "\n", encoding="utf-8")
