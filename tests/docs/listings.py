"""Turns the manual's C++ listings into source files, so that the build checks them.

Usage: listings.py OUTPUT PAGE...

The listings of a page that has `main` are together one program. On other pages, each listing goes on from
those above it, and may use the names in given.hpp.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LISTING = re.compile(r"^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ANY_FENCE = re.compile(r"^\s*``` *(?:c|cpp|cxx|c\+\+)\s*$", re.MULTILINE | re.IGNORECASE)
# What cannot stand in a function: an include, a struct or a function, from its first column to its end.
OUTSIDE = re.compile(
    r"^#include [^\n]*|^struct [^\n]*\};$|^(?:struct \w+|void \w+\()[^\n]*\n.*?^\};?$",
    re.MULTILINE | re.DOTALL,
)


@dataclass
class Piece:
    page: Path
    line: int
    text: str

    def __str__(self) -> str:
        return f'#line {self.line} "{self.page.as_posix()}"\n{self.text}\n'


def listings(page: Path) -> Iterator[Piece]:
    text = page.read_text("utf-8")
    if len(ANY_FENCE.findall(text)) != len(LISTING.findall(text)):
        sys.exit(f"{page}: open each C++ listing with ```cpp in the first column, or it cannot be checked")
    for found in LISTING.finditer(text):
        yield Piece(page, text.count("\n", 0, found.start(1)) + 1, found[1])


def as_fragments(page: Path) -> str:
    includes, outside, inside = "", "", []
    for listing in listings(page):
        for found in OUTSIDE.finditer(listing.text):
            piece = str(Piece(page, listing.line + listing.text.count("\n", 0, found.start()), found[0]))
            if found[0].startswith("#"):
                includes += piece
            else:
                outside += piece
        rest = OUTSIDE.sub(lambda found: "\n" * found[0].count("\n"), listing.text)
        inside.append("{\n" + str(Piece(page, listing.line, rest)))
    body = "".join(inside) + "}" * len(inside)
    name = f"{page.parent.name}_{page.stem}".replace("-", "_")
    return f"{includes}namespace given::{name}_page {{\n{outside}void listings() {{\n{body}}}\n}}\n"


def main(output: Path, pages: list[Path]) -> None:
    if "int main(" in pages[0].read_text("utf-8"):
        source = "".join(map(str, listings(*pages)))
    else:
        source = '#include "docs/given.hpp"\n' + "".join(map(as_fragments, pages))
    if "#line" not in source:
        sys.exit("there are no listings")
    output.write_text(source, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(page) for page in sys.argv[2:]])
