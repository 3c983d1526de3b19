"""Checks that no call goes up the floors. A function that is declared low and defined high passes the check
of includes, so this reads what each object file needs from the others.

Usage: calls.py NM OBJECT...
"""

import re
import subprocess
import sys
from pathlib import Path

from floors import FOLDERS

SOURCES = Path(__file__).resolve().parents[2] / "engine" / "src"


def folder_of(object_file: str) -> str:
    """The folder of engine/src that it was compiled from, alone or as a unity build's group."""
    if group := re.search(r"unity_(\w+)_cxx", object_file):
        name = group[1]
        return name if name in FOLDERS else next(SOURCES.glob(f"*/{name}")).parent.name
    return object_file.rsplit("/src/", 1)[1].split("/")[0]


def main(nm: str, objects: list[str]) -> int:
    defined_in: dict[str, str] = {}
    needs: set[tuple[str, str]] = set()
    for file in objects:
        folder = folder_of(file)
        symbols = subprocess.run([nm, "--demangle", file], check=True, capture_output=True, text=True).stdout
        for kind, name in re.findall(r"^\S* +([TU]) (.+)$", symbols, re.MULTILINE):
            if kind == "T":
                defined_in[name] = folder
            else:
                needs.add((folder, name))
    calls = sorted((folder, defined_in[name], name) for folder, name in needs if name in defined_in)
    faults = [f"{caller} calls {name} in {callee}, which is not on a lower floor"
              for caller, callee, name in calls if caller != callee and FOLDERS[callee] >= FOLDERS[caller]]
    print(*faults or [f"all {len(calls)} uses of other files' functions go down the floors"], sep="\n")
    return 1 if faults or not calls else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
