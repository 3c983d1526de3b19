"""Checks that the compatibility programs use every public name, each overload and field apart.

Usage: whole_api.py BUILD_DIR, where BUILD_DIR has a compile_commands.json of a unity build.
"""

import json
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Index  # type: ignore

PROGRAMS = Path(__file__).resolve().parent
HEADERS = PROGRAMS.parents[1] / "engine" / "include"

SCOPES = {"NAMESPACE", "CLASS_DECL", "STRUCT_DECL", "CLASS_TEMPLATE", "ENUM_DECL"}
NAMES = {
    "FUNCTION_DECL", "FUNCTION_TEMPLATE", "CXX_METHOD", "CONSTRUCTOR", "CONVERSION_FUNCTION",
    "FIELD_DECL", "VAR_DECL", "ENUM_CONSTANT_DECL", "TYPE_ALIAS_DECL",
}
# The engine calls these, and a game does not.
HOOKS = {"install", "validate", "validate_in", "fields"}
# A game reaches these types through fields, since their sizes may grow. `hash` is the standard library's.
UNSPELT = {"Buttons", "ButtonSet", "hash"}

Place = tuple[Path, int, int]


def place_of(cursor: Cursor) -> Place | None:
    """Where it is written, which a template shares with its instances."""
    at = cursor.location
    return (Path(at.file.name).resolve(), at.line, at.column) if at.file else None


def lies_in(cursor: Cursor, folder: Path) -> bool:
    place = place_of(cursor)
    return place is not None and place[0].is_relative_to(folder)


def is_for_games(name: Cursor) -> bool:
    if name.spelling in HOOKS or name.is_deleted_method() or name.lexical_parent != name.semantic_parent:
        return False
    if name.kind == CursorKind.FIELD_DECL:
        return "detail::" not in name.type.spelling
    copies = name.is_copy_constructor() or name.is_move_constructor() or name.spelling == "operator="
    unspelt = name.kind == CursorKind.CONSTRUCTOR and name.is_default_method()
    overrides = any(part.kind == CursorKind.CXX_OVERRIDE_ATTR for part in name.get_children())
    return not (copies or unspelt or overrides)


def public_names(scope: Cursor) -> Iterator[Cursor]:
    for name in scope.get_children():
        if not lies_in(name, HEADERS) or name.access_specifier == AccessSpecifier.PRIVATE:
            continue
        if name.kind.name in SCOPES and name.spelling != "detail":
            if name.kind != CursorKind.NAMESPACE and name.is_definition() and name.spelling not in UNSPELT:
                yield name
            yield from public_names(name)
        elif name.kind.name in NAMES and is_for_games(name):
            yield name


def used_places(unit: Cursor) -> set[Place | None]:
    programs = [part for part in unit.get_children() if lies_in(part, PROGRAMS)]
    uses = (use.referenced for part in programs for use in part.walk_preorder())
    return set(map(place_of, {name.hash: name for name in uses if name}.values()))


def main(build: Path) -> int:
    commands = json.loads((build / "compile_commands.json").read_text("utf-8"))
    (entry,) = (each for each in commands if "test_compatibility" in each["file"])
    words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
    flags = [word for word in words if word.startswith(("-I", "-D", "-isystem"))]
    unit = Index.create().parse(entry["file"], ["-std=c++20", *flags])
    faults = [str(each) for each in unit.diagnostics if each.severity >= each.Error]
    included = {Path(each.include.name).resolve() for each in unit.get_includes()}
    faults += [f"{header}: no compatibility program includes it" for header in HEADERS.rglob("*.hpp")
               if header not in included and header.parent.name != "detail"]

    names = list(public_names(unit.cursor))
    used = used_places(unit.cursor)
    faults += [
        f"{name.location.file.name}:{name.location.line}: no compatibility program uses {name.displayname}"
        for name in names if used.isdisjoint(map(place_of, (name, name.get_definition() or name)))
    ]
    print(*faults or [f"the compatibility programs use all {len(names)} public names"], sep="\n")
    return 1 if faults or not names else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
