"""Checks that compiled code uses none of the standard maths functions whose rounding differs between
platforms. It reads symbols rather than source, so it also finds a call that is made through GLM.

Usage: inexact_maths.py NM LIBRARY_OR_OBJECT...
"""

import re
import subprocess
import sys

# The rest of <cmath>, such as sqrt, fmod, remainder and round, has one right answer.
INEXACT = "a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma"
# Only unoptimised code has the symbols of std::lerp, which is inline.
FORBIDDEN = re.compile(rf"_*c?({INEXACT})[fl]?(_finite|_stret)?(@.*)?|std::(__\w+::)?lerp\(.*")


def main(nm: str, files: list[str]) -> int:
    faults: list[str] = []
    count = 0
    for file in files:
        symbols = subprocess.run([nm, "--demangle", file], check=True, capture_output=True, text=True).stdout
        names = sorted(set(re.findall(r"^\S* +[UW] (.+)$", symbols, re.MULTILINE)))
        count += len(names)
        faults += [f"{file} uses {name}; use <strata/portable_math.hpp> instead"
                   for name in names if FORBIDDEN.fullmatch(name)]
    print(*faults or [f"none of {count} symbols is an inexact maths function"], sep="\n")
    return 1 if faults or not count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
