"""Pictures written as text, and sheets in the format that Aseprite exports."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from canvas import Canvas
from palette import Color


Box = tuple[int, int, int, int]  # left, top, width and height


class Tag(NamedTuple):
    """A clip, or the kinds of one piece of scenery."""

    frames: Sequence[Canvas]
    milliseconds: int | Sequence[int] = 100  # for all frames, or for each
    loops: bool = True
    pivot: tuple[int, int] | None = None
    slices: Mapping[str, Mapping[int, Box]] = {}  # by name, then by the frames that have it


def from_text(text: str, legend: Mapping[str, Color]) -> Canvas:
    """Rows of letters, parted by blanks, with a pixel for each. A full stop is transparent."""
    rows = text.split()
    canvas = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                canvas.put(x, y, legend[letter])
    return canvas


def pack(tags: Mapping[str, Tag], width: int) -> tuple[Canvas, list[dict[str, object]]]:
    """The frames in rows, and where each lies."""
    picture = Canvas(width, 4096)
    frames: list[dict[str, object]] = []
    x = y = bottom = 0
    for name, tag in tags.items():
        for number, frame in enumerate(tag.frames):
            if x + frame.width > width:
                x, y = 0, bottom
            picture.paste(frame, x, y)
            box = {"x": x, "y": y, "w": frame.width, "h": frame.height}
            duration = tag.milliseconds if isinstance(tag.milliseconds, int) else tag.milliseconds[number]
            frames.append({"filename": f"{name} {number}", "frame": box, "duration": duration})
            if tag.pivot:
                frames[-1]["pivot"] = {"x": tag.pivot[0] / frame.width, "y": tag.pivot[1] / frame.height}
            x, bottom = x + frame.width, max(bottom, y + frame.height)
    picture.height = bottom
    return picture, frames


def save_sheet(path: Path, tags: Mapping[str, Tag], width: int = 384) -> None:
    """Writes the packed picture and its JSON file. `path` has no extension."""
    picture, frames = pack(tags, width)
    spans: list[dict[str, object]] = []
    slices: dict[str, dict[int, Box]] = {}
    first = 0
    for name, tag in tags.items():
        spans.append({"name": name, "from": first, "to": first + len(tag.frames) - 1})
        if not tag.loops:
            spans[-1]["repeat"] = "1"
        for slice_name, boxes in tag.slices.items():
            for number, box in sorted(boxes.items()):
                # A key lasts until the next, so an empty one ends it.
                keys = slices.setdefault(slice_name, {})
                keys[first + number], keys[first + number + 1] = box, (0, 0, 0, 0)
        first += len(tag.frames)
    picture.save(path.with_suffix(".png"))
    meta = {"image": f"{path.stem}.png", "size": {"w": width, "h": picture.height}, "frameTags": spans}
    if slices:
        meta["slices"] = [
            {"name": name, "keys": [{"frame": at, "bounds": dict(zip("xywh", keys[at]))} for at in keys]}
            for name, keys in slices.items()]
    lines = ",\n".join(map(json.dumps, frames))
    path.with_suffix(".json").write_text(f'{{"frames": [\n{lines}\n],\n"meta": {json.dumps(meta)}}}\n')
