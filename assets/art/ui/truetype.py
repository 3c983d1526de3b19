"""Writes pixel pictures as a TrueType font whose outlines lie on the pixel grid at one size."""

from dataclasses import dataclass
from struct import pack

Point = tuple[int, int]  # in pixels, rightwards from the pen and upwards from the baseline

UNIT = 64  # font units in a pixel


@dataclass(frozen=True)
class Glyph:
    pixels: frozenset[Point]  # the lower left corner of each
    advance: int

    def box(self) -> tuple[int, int, int, int]:
        """Left, bottom, right and top, in font units."""
        if not self.pixels:
            return 0, 0, 0, 0
        xs, ys = zip(*self.pixels)
        return min(xs) * UNIT, min(ys) * UNIT, (max(xs) + 1) * UNIT, (max(ys) + 1) * UNIT

    def contours(self) -> list[list[Point]]:
        """The corners of each outline, with the ink on its right."""
        sides: set[tuple[Point, Point]] = set()
        for x, y in self.pixels:
            corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
            sides.update(zip(corners, corners[1:] + corners))
        edges = sorted(side for side in sides if side[::-1] not in sides)
        contours = []
        while edges:
            path = list(edges.pop(0))
            while path[-1] != path[0]:
                edge = next(edge for edge in edges if edge[0] == path[-1])
                edges.remove(edge)
                path.append(edge[1])
            path.pop()
            around = zip(path[-1:] + path, path, path[1:] + path)
            contours.append([here for back, here, on in around if back[0] != on[0] and back[1] != on[1]])
        return contours


@dataclass(frozen=True)
class Font:
    """Lengths are in pixels."""

    family: str
    em: int
    ascent: int
    descent: int
    cap_height: int
    x_height: int
    missing: Glyph
    glyphs: dict[str, Glyph]
    kerning: dict[tuple[str, str], int]


def words(*values: int) -> bytes:
    """Sixteen bits each, signed or not."""
    return pack(f">{len(values)}H", *(value & 0xFFFF for value in values))


def longs(*values: int) -> bytes:
    return pack(f">{len(values)}I", *values)


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def checksum(data: bytes) -> int:
    return sum(int.from_bytes(data[i:i + 4], "big") for i in range(0, len(data), 4)) % 2**32


def search_header(count: int, size: int) -> bytes:
    """What a binary search through `count` entries of `size` bytes starts from."""
    steps = count.bit_length() - 1
    return words(size << steps, steps, count * size - (size << steps))


def outline(glyph: Glyph) -> bytes:
    contours = glyph.contours()
    if not contours:
        return b""
    points = [point for contour in contours for point in contour]
    ends = [sum(map(len, contours[:n + 1])) - 1 for n in range(len(contours))]
    moves = [(to[axis] - at[axis]) * UNIT for axis in (0, 1) for at, to in zip([(0, 0)] + points, points)]
    return padded(words(len(contours), *glyph.box(), *ends, 0) + b"\1" * len(points) + words(*moves))


def character_map(ids: dict[str, int]) -> bytes:
    """Format 4 for older readers, and format 12, which reaches beyond 16 bits."""
    short = {ord(character): id for character, id in ids.items() if ord(character) < 0xFFFF} | {0xFFFF: 0}
    count = len(short)
    basic = words(4, 16 + 8 * count, 0, 2 * count) + search_header(count, 2)
    basic += words(*short, 0, *short, *(id - code for code, id in short.items()), *[0] * count)
    full = words(12, 0) + longs(16 + 12 * len(ids), 0, len(ids))
    full += b"".join(longs(ord(character), ord(character), id) for character, id in ids.items())
    return words(0, 2, 3, 1) + longs(20) + words(3, 10) + longs(20 + len(basic)) + basic + full


def kerning_table(font: Font, ids: dict[str, int]) -> bytes:
    pairs = sorted((ids[left], ids[right], pixels * UNIT) for (left, right), pixels in font.kerning.items())
    header = words(0, 1, 0, 14 + 6 * len(pairs), 1, len(pairs)) + search_header(len(pairs), 6)
    return header + b"".join(words(*pair) for pair in pairs)


def name_table(family: str) -> bytes:
    names = [family, "Bold", f"{family} Bold 1.0", f"{family} Bold", "Version 1.0"]
    names.append(family.replace(" ", "") + "-Bold")
    records = text = b""
    for number, name in enumerate(names, start=1):
        records += words(3, 1, 0x409, number, 2 * len(name), len(text))
        text += name.encode("utf-16-be")
    return words(0, len(names), 6 + len(records)) + records + text


def windows_metrics(font: Font) -> bytes:
    em, ascent, descent = font.em * UNIT, font.ascent * UNIT, font.descent * UNIT
    average = sum(glyph.advance for glyph in font.glyphs.values()) * UNIT // len(font.glyphs)
    scripts = (em // 2, em // 2, 0, em // 8, em // 2, em // 2, 0, em // 3)
    first, last = ord(min(font.glyphs)), min(ord(max(font.glyphs)), 0xFFFF)
    return (
        words(4, average, 700, 5, 0, *scripts, 2 * UNIT, 5 * UNIT, 0) + bytes(10) + longs(1, 0, 0, 0)
        + b"NONE" + words(0x20, first, last, ascent, -descent, 0, ascent, descent) + longs(1, 0)
        + words(font.x_height * UNIT, font.cap_height * UNIT, 0, ord(" "), 2)
    )


def tables(font: Font) -> dict[str, bytes]:
    ids = {character: id for id, character in enumerate(sorted(font.glyphs), start=1)}
    glyphs = [font.missing, *(font.glyphs[character] for character in ids)]
    outlines = [outline(glyph) for glyph in glyphs]
    lefts, bottoms, rights, tops = zip(*(glyph.box() for glyph in glyphs))
    advances = [glyph.advance * UNIT for glyph in glyphs]
    most_points = max(sum(map(len, glyph.contours())) for glyph in glyphs)
    most_contours = max(len(glyph.contours()) for glyph in glyphs)
    least_gap = min(advance - right for advance, right in zip(advances, rights))
    version = longs(0x10000)
    # Turns on dropout control. FreeType's auto-hinter would reshape a font that had no instructions.
    program = bytes([0xB8, 0x01, 0xFF, 0x85, 0xB0, 0x04, 0x8D])
    return {
        "OS/2": windows_metrics(font),
        "cmap": character_map(ids),
        "glyf": b"".join(outlines),
        "head": version * 2 + longs(0, 0x5F0F3CF5) + words(0b1011, font.em * UNIT) + bytes(16)
        + words(min(lefts), min(bottoms), max(rights), max(tops), 1, font.em, 2, 1, 0),
        "hhea": version + words(font.ascent * UNIT, -font.descent * UNIT, 0, max(advances), min(lefts))
        + words(least_gap, max(rights), 1, *[0] * 7, len(glyphs)),
        "hmtx": b"".join(words(*metric) for metric in zip(advances, lefts)),
        "kern": kerning_table(font, ids),
        "loca": longs(*(sum(map(len, outlines[:n])) for n in range(len(glyphs) + 1))),
        "maxp": version + words(len(glyphs), most_points, most_contours, 0, 0, 1, 0, 0, 0, 0, 1)
        + words(len(program), 0, 0),
        "name": name_table(font.family),
        "post": longs(0x30000, 0) + words(-UNIT, 2 * UNIT) + bytes(20),
        "prep": program,
    }


def encode(font: Font) -> bytes:
    parts = tables(font)
    directory = longs(0x10000) + words(len(parts)) + search_header(len(parts), 16)
    body, offsets = b"", {}
    for tag, table in parts.items():
        offsets[tag] = 12 + 16 * len(parts) + len(body)
        directory += tag.encode() + longs(checksum(padded(table)), offsets[tag], len(table))
        body += padded(table)
    file, at = directory + body, offsets["head"] + 8
    return file[:at] + longs((0xB1B0AFBA - checksum(file)) % 2**32) + file[at + 4:]
