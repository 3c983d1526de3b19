"""The art of the scene `lights`. Whatever is lit has a normal map."""

from pathlib import Path
from random import Random

from sheet import pack, save_sheet

from . import glows, masonry, props
from .relief import normal_map


def make(folder: Path) -> None:
    for name, relief in {"floor": masonry.floor(Random(3)), "wall": masonry.wall(Random(2))}.items():
        relief.save(folder / f"{name}.png")
        normal_map(relief).save(folder / f"{name}-normals.png")
    clips = props.clips(Random(4)) | glows.clips(Random(5))
    save_sheet(folder / "props", clips, 320)
    normals = {name: tag._replace(frames=list(map(normal_map, tag.frames))) for name, tag in clips.items()}
    pack(normals, 320)[0].save(folder / "props-normals.png")
