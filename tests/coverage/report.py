"""Prints how many of the engine's lines the tests ran, folder by folder, and fails if too few."""

import argparse
import itertools
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ENGINE = Path(__file__).resolve().parents[2] / "engine"

# For each file, whether each line of code ran, by its number.
Coverage = dict[Path, dict[int, bool]]


def measure(build: Path) -> Coverage:
    profile = build / "tests.profdata"
    subprocess.run(["llvm-profdata-19", "merge", *build.glob("counts/*.profraw"), "-o", profile], check=True)
    programs = [*build.glob("tests/test_*"), *build.glob("bin/strata_sandbox")]
    export = ["llvm-cov-19", "export", "-format=lcov", "-skip-functions", "-skip-branches"]
    export += [f"-instr-profile={profile}", *(f"-object={program}" for program in programs)]

    coverage: Coverage = {}
    lines: dict[int, bool] = {}
    for record in subprocess.check_output(export, text=True).splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            path = (build / value).resolve()
            lines = coverage.setdefault(path.relative_to(ENGINE), {}) if path.is_relative_to(ENGINE) else {}
        elif kind == "DA":
            number, count = map(int, value.split(","))
            lines[number] = lines.get(number, False) or count > 0
    return coverage


def print_share(name: str, lines: list[bool]) -> None:
    print(f"{name:<24}{sum(lines):>7} of {len(lines):>6}{sum(lines) / len(lines):>8.1%}")


def print_gaps(coverage: Coverage, count: int) -> None:
    gaps = [
        (path, list(numbers))
        for path, lines in coverage.items()
        for ran, numbers in itertools.groupby(sorted(lines), lines.get)
        if not ran
    ]
    print("\nThe longest stretches that never ran:")
    for path, numbers in sorted(gaps, key=lambda gap: -len(gap[1]))[:count]:
        print(f"{len(numbers):>4} lines  engine/{path}:{numbers[0]}-{numbers[-1]}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev coverage", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--least", type=float, default=90, help="the percentage that passes (default 90)")
    parser.add_argument("--gaps", type=int, default=10, help="how many stretches to list (default 10)")
    options = parser.parse_args()

    coverage = measure(options.build)
    folders: dict[Path, list[bool]] = defaultdict(list)
    for path, lines in sorted(coverage.items()):
        folders[Path(*path.parts[:2])] += lines.values()
    everything = list(itertools.chain(*folders.values()))
    if not everything:
        sys.exit(f"{options.build} holds no counts for {ENGINE}")

    for folder, ran in folders.items():
        print_share(str(folder), ran)
    print_share("total", everything)
    print_gaps(coverage, options.gaps)
    if 100 * sum(everything) < options.least * len(everything):
        sys.exit(f"The tests run less than {options.least:g}% of the engine's lines.")


if __name__ == "__main__":
    main()
