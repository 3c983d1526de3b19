"""Fuzz Strata's loaders with libFuzzer, under ASan and UBSan. `./dev fuzz` builds the fuzzer and runs this.

Each target keeps its corpus, its log and its findings in BUILD_DIR/fuzzing/TARGET, so a run goes on from the
last. A finding is a crash, a leak, a broken promise, an exception other than strata::Error, or an input that
takes too much time or memory.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TARGETS = ("maps", "worlds", "sheets", "settings", "saves", "games", "replays", "markup", "catalogs",
           "bmfonts", "images", "sounds")
# For one input. The sanitizers multiply both many times.
MOST_SECONDS = 30
MOST_MEGABYTES = 2560
# Saving waits for the disk, so the scratch folders are in memory where they can be.
MEMORY_FOLDER = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


@dataclass(frozen=True)
class Outcome:
    target: str
    seconds: int
    cpu_seconds: float
    runs: int
    edges: int
    finding: str  # empty if there is none

    def row(self) -> str:
        return row(self.target, self.seconds, round(self.cpu_seconds), self.runs, self.edges,
                   int(bool(self.finding)))


def row(target: str, *figures: int | str) -> str:
    return f"{target:<10}" + "".join(f"{figure:>15}" for figure in figures)


def last_number(pattern: str, log: str) -> int:
    found = re.findall(pattern, log)
    return int(found[-1]) if found else 0


def describe_finding(log: str, log_file: Path, command: list[str]) -> str:
    lines = re.findall(r"(?m)^ *(what\(\).*|SUMMARY: .*)", log) or ["the fuzzer failed"]
    lines.append(f"log: {log_file}")
    lines += [f"repeat: {' '.join(command)} {file}" for file in re.findall(r"Test unit written to (.*)", log)]
    return "\n  ".join(lines)


def fuzz(build: Path, target: str, seconds: int) -> Outcome:
    command = [str(build / "tests/fuzz/strata_fuzzer"), f"--target={target}"]
    folder = build / "fuzzing" / target
    corpus, log_file = folder / "corpus", folder / "log"
    corpus.mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", f"-timeout={MOST_SECONDS}", f"-rss_limit_mb={MOST_MEGABYTES}",
               f"-artifact_prefix={folder}/", "-print_final_stats=1", "-mutate_depth=2"]
    words = "maps" if target == "worlds" else target
    if (dictionary := Path(__file__).parent / "dictionaries" / f"{words}.dict").exists():
        options.append(f"-dict={dictionary}")

    # The fuzzer makes its scratch folder in this one, and cannot remove it after a crash.
    with tempfile.TemporaryDirectory(dir=MEMORY_FOLDER) as scratch, log_file.open("w") as output:
        environment = {"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ, "TMPDIR": scratch}
        seeds = f"{scratch}/seeds"
        subprocess.run([*command, f"--write-seeds={seeds}"], env=environment, check=True)
        start = time.monotonic()
        with subprocess.Popen([*command, *options, str(corpus), seeds], env=environment, stdout=output,
                              stderr=output) as fuzzer:
            _, status, usage = os.wait4(fuzzer.pid, 0)

    log = log_file.read_text(errors="replace")
    return Outcome(target,
                   seconds=round(time.monotonic() - start),
                   cpu_seconds=usage.ru_utime + usage.ru_stime,
                   runs=last_number(r"number_of_executed_units: (\d+)", log),
                   edges=last_number(r" cov: (\d+)", log),
                   finding=describe_finding(log, log_file, command) if status != 0 else "")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, metavar="BUILD_DIR", help="./dev fuzz supplies this")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)}; default: all")
    parser.add_argument("--seconds", type=positive, default=300, help="for each target; default: 300")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(),
                        help="how many targets run at once; default: one for each core")
    arguments = parser.parse_intermixed_args()
    for target in arguments.targets:
        if target not in TARGETS:
            parser.error(f"there is no target {target!r}; choose from {', '.join(TARGETS)}")

    print(row("target", "seconds", "CPU seconds", "runs", "edges covered", "findings"), flush=True)
    failed = False
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for outcome in pool.map(lambda target: fuzz(arguments.build, target, arguments.seconds),
                                dict.fromkeys(arguments.targets or TARGETS)):
            print(outcome.row(), flush=True)
            if outcome.finding:
                print(f"  {outcome.finding}", flush=True)
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
