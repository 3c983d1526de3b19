"""A Doxygen input filter. In Strata's headers one comment covers the functions directly below it, such as a
getter and its setter; Doxygen wants one for each. This repeats it, and keeps every line's number."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path


def with_shared_comments(lines: Iterable[str]) -> Iterator[str]:
    comment: list[str] = []
    used = False
    at_start = True  # of a declaration
    indent = 0
    for line in lines:
        if line.startswith("template <> inline constexpr bool detail::"):
            line = ""  # Doxygen has not seen what it specialises
        text = line.strip()
        if "operator==" in text and not comment:
            line = f"/** Whether the two are the same in every way. */{line}"
        depth = len(line) - len(line.lstrip())
        if text.startswith("///"):
            comment = [*([] if used else comment), text.removeprefix("///").strip()]
            used, at_start, indent = False, True, depth
        elif not text or text.endswith(":") or depth < indent or any(row.startswith("@") for row in comment):
            comment, used = [], False
        else:
            if used and at_start and comment and depth == indent and "///<" not in text:
                line = f"/** {' '.join(comment)} */{line}"
            used, at_start = True, text.endswith((";", "}"))
        yield line


if __name__ == "__main__":
    print(*with_shared_comments(Path(sys.argv[1]).read_text("utf-8").splitlines()), sep="\n")
