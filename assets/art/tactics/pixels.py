"""Pictures written as text, and sheets in Aseprite's format."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from canvas import Canvas
from palette import BLUE, GOLD, INK, LEAF, RED, SKIN, STONE, WOOD, Color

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


class Clip(NamedTuple):
    frames: Sequence[Canvas]
    milliseconds: int = 120
    loops: bool = True


def stamp(canvas: Canvas, rows: str, left: int, top: int) -> None:
    """Draws rows of LEGEND's letters. A dot is clear."""
    for y, row in enumerate(rows.split()):
        for x, letter in enumerate(row):
            if letter != ".":
                canvas.put(left + x, top + y, LEGEND[letter])


def picture(rows: str, outlined: bool = True) -> Canvas:
    lines, margin = rows.split(), int(outlined)
    canvas = Canvas(max(map(len, lines)) + 2 * margin, len(lines) + 2 * margin)
    stamp(canvas, rows, margin, margin)
    if outlined:
        canvas.outline(INK)
    return canvas


def rod(canvas: Canvas, x: int, y: int, degrees: float, letters: str) -> None:
    """A straight line from a point, with a pixel for each letter."""
    dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    longer = max(abs(dx), abs(dy))
    for step, letter in enumerate(letters):
        canvas.put(x + round(dx / longer * step), y + round(dy / longer * step), LEGEND[letter])


def save_sheet(path: Path, clips: Mapping[str, Clip]) -> None:
    """Writes a PNG file with a row for each clip, and the JSON file that describes it."""
    rows = [clip.frames for clip in clips.values()]
    image = Canvas(max(len(row) * row[0].width for row in rows), sum(row[0].height for row in rows))
    frames: list[dict[str, object]] = []
    tags: list[dict[str, object]] = []
    top = 0
    for name, clip in clips.items():
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(clip.frames) - 1})
        if not clip.loops:
            tags[-1]["repeat"] = "1"
        for number, frame in enumerate(clip.frames):
            image.paste(frame, number * frame.width, top)
            box = {"x": number * frame.width, "y": top, "w": frame.width, "h": frame.height}
            frames.append({"filename": f"{name} {number}", "frame": box, "duration": clip.milliseconds})
        top += clip.frames[0].height
    image.save(path.with_suffix(".png"))
    meta = {"image": f"{path.stem}.png", "size": {"w": image.width, "h": image.height}, "frameTags": tags}
    path.write_text(json.dumps({"frames": frames, "meta": meta}) + "\n", encoding="utf-8")
