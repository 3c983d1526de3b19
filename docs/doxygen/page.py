"""Prints a page of the manual with its headings and links as Doxygen needs them.

Doxygen names no headings by itself, and its labels are shared by all pages. It then reports each link
to a page or a heading that does not exist.
"""

import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINK = re.compile(r"(!?)\[([^]]+)]\(([\w./-]*)(?:#([\w-]+))?\)")


def label(page: Path, anchor: str = "") -> str:
    name = "index" if page == ROOT / "README.md" else "-".join(page.relative_to(ROOT).with_suffix("").parts)
    return f"{name}-{anchor}" if anchor else name


def link(page: Path, match: re.Match[str]) -> str:
    image, text, file, anchor = match.groups("")
    target = (page.parent / file).resolve() if file else page
    if image:
        return f"![{text}]({target.name})"
    if target.suffix == ".md" and (target.is_relative_to(ROOT / "docs") or target.parent == ROOT):
        return f'@ref {label(target, anchor)} "{text.replace("`", "")}"'
    return text  # source code, which the reference does not carry


def main() -> None:
    page = Path(sys.argv[1]).resolve()
    in_code = False
    seen: Counter[str] = Counter()
    for line in page.read_text(encoding="utf-8").splitlines():
        if line.lstrip().startswith("```"):
            in_code = not in_code
        elif not in_code and (heading := re.fullmatch(r"(#+) (.+)", line)):
            anchor = re.sub(r"[^\w -]", "", heading[2].lower()).replace(" ", "-")
            repeat = f"-{seen[anchor]}" if seen[anchor] else ""
            seen[anchor] += 1
            name = label(page, "" if heading[1] == "#" else anchor + repeat)
            if name != "index":  # Doxygen gives the main page that label itself
                line = f"{line.replace('`', '')} {{#{name}}}"
        elif not in_code:
            line = LINK.sub(lambda found: link(page, found), line)
        print(line)


if __name__ == "__main__":
    main()
