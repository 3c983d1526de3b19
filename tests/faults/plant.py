#!/usr/bin/env python3
"""Plants the faults of faults.toml one at a time in a copy of the source, and checks that a test fails."""

import argparse
import os
import re
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / "build/faults"
BUILD = COPY / "build/quick"
CONFIGURATION = [
    "-GNinja",
    "-DCMAKE_BUILD_TYPE=Quick",
    "-DCMAKE_CXX_FLAGS_QUICK=-O0 -D_GLIBCXX_ASSERTIONS",
    "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
    "-DCMAKE_UNITY_BUILD=ON",
    "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
    "-DSTRATA_STRICT=ON",
]


class Problem(Exception):
    """Something that keeps the tests from giving a verdict."""


@dataclass(frozen=True)
class Fault:
    area: str
    name: str
    programs: list[str]
    file: Path
    old: str
    new: str

    def planted_in(self, source: bytes) -> bytes:
        count = source.count(self.old.encode())
        if count != 1:
            raise Problem(f"the text of {self.name} occurs {count} times in {self.file}, and must occur once")
        return source.replace(self.old.encode(), self.new.encode())


def read_faults() -> list[Fault]:
    areas = tomllib.loads(Path(__file__).with_name("faults.toml").read_text(encoding="utf-8"))
    return [
        Fault(area, name, table["programs"], Path("engine/src", fault["file"]), fault["old"], fault["new"])
        for area, table in areas.items()
        for name, fault in table["faults"].items()
    ]


def run(*command: str | Path) -> str:
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise Problem(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def update_copy() -> None:
    """Writes only what differs, so that a second run builds little and an interrupted one leaves no fault."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    wanted = {COPY / name: ROOT / name for name in listed if (ROOT / name).is_file()}
    for copy in list(COPY.rglob("*")):
        if copy.is_file() and copy not in wanted and not copy.is_relative_to(BUILD):
            copy.unlink()
    for copy, original in wanted.items():
        if not copy.exists() or copy.read_bytes() != original.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(original.read_bytes())


def run_tests(program: str, patience: float | None) -> str | None:
    """Names the first test case that fails, or that is still running after `patience` seconds."""
    with subprocess.Popen(
        [BUILD / "tests" / f"test_{program}", "--abort-after=1", "--no-colors"],
        cwd=BUILD / "tests", env=os.environ | {"SDL_VIDEODRIVER": "offscreen"},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
    ) as process:
        try:
            output, remark = process.communicate(timeout=patience)[0], ""
        except subprocess.TimeoutExpired:
            process.terminate()  # doctest then names the case that it is in
            output, remark = process.communicate()[0], ", which hung"
    if process.returncode == 0:
        return None
    # A case that only prints a message is named too, so the last is the one that failed.
    cases = re.findall(r"^TEST CASE: +(.*)$", output, re.MULTILINE)
    if not cases:
        raise Problem(f"test_{program} ended with status {process.returncode} and named no case:\n{output}")
    return f'{program}: "{cases[-1]}"{remark}'


def build(program: str) -> None:
    run("cmake", "--build", BUILD, "--target", f"test_{program}")


def seconds_to_pass(program: str) -> float:
    build(program)
    start = time.monotonic()
    if failure := run_tests(program, None):
        raise Problem(f"without any fault, a test fails in {failure}")
    return time.monotonic() - start


def first_failure(programs: list[str], usual_seconds: dict[str, float]) -> str | None:
    for program in programs:
        build(program)
        # Ample, so that a busy machine is not taken for a hang.
        if failure := run_tests(program, 60 + 20 * usual_seconds[program]):
            return failure
    return None


def is_caught(fault: Fault, usual_seconds: dict[str, float]) -> bool:
    file = COPY / fault.file
    source = file.read_bytes()
    try:
        file.write_bytes(fault.planted_in(source))
        failure = first_failure(fault.programs, usual_seconds)
        verdict = f"caught by {failure}" if failure else "SURVIVED"
    except Problem as problem:
        failure, verdict = None, f"NO VERDICT: {problem}"
    finally:
        file.write_bytes(source)
    print(f"{fault.area:17}{fault.name:35}{verdict}", flush=True)
    return failure is not None


def plant_all(faults: list[Fault]) -> bool:
    print(f"Building and testing without a fault in {COPY}", file=sys.stderr)
    update_copy()
    run("cmake", "-S", COPY, "-B", BUILD, *CONFIGURATION)
    programs = sorted({program for fault in faults for program in fault.programs})
    usual_seconds = {program: seconds_to_pass(program) for program in programs}
    caught = sum(is_caught(fault, usual_seconds) for fault in faults)
    print(f"{caught} of {len(faults)} faults were caught")
    return caught == len(faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these faults or areas")
    parser.add_argument("--list", action="store_true",
                        help="check that each fault's text is still there and list them, without building")
    arguments = parser.parse_args()

    faults = read_faults()
    names = set(arguments.names)
    if unknown := names - {name for fault in faults for name in (fault.area, fault.name)}:
        parser.error(f"there is no fault or area named {', '.join(sorted(unknown))}")
    faults = [fault for fault in faults if not names or names & {fault.area, fault.name}]
    try:
        for fault in faults:
            fault.planted_in((ROOT / fault.file).read_bytes())
        if not arguments.list:
            return 0 if plant_all(faults) else 1
    except (Problem, OSError) as problem:
        print(f"plant.py: {problem}", file=sys.stderr)
        return 1
    for fault in faults:
        print(f"{fault.area:17}{fault.name:35}{fault.file}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
