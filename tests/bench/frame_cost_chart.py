#!/usr/bin/env python3
"""Draws the cost of a frame against the size of the world, from strata_bench's --benchmark_out file."""

import argparse
import json
import math
from pathlib import Path

RACE = "Frame of still sprites"
WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 70, 560, 45, 320
# Middle tones, which can be read on a white page and on a dark one.
INK = "#7d8590"
STYLES = {"off": ("#d9662b", "none"), "on": ("#2f81f7", "none"), "automatic": ("#2da44e", "7 6")}

# For each mode of render cells: milliseconds by count of sprites.
Curves = dict[str, dict[int, float]]


def read_curves(results: Path) -> Curves:
    """A contender's counter is its median in seconds, under a name such as "30,000, on"."""
    curves: Curves = {mode: {} for mode in STYLES}
    for run in json.loads(results.read_text(encoding="utf-8"))["benchmarks"]:
        if run["name"].split("/")[0] != RACE:
            continue
        for name, seconds in run.items():
            count, _, mode = name.rpartition(", ")
            if mode in curves:
                curves[mode][int(count.replace(",", ""))] = seconds * 1000
    if not all(len(curve) > 1 for curve in curves.values()):
        raise SystemExit(f'{results} has no results of "{RACE}"')
    return curves


def text(x: float, y: float, words: str, anchor: str = "middle", color: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{color}">{words}</text>'


def chart(curves: Curves) -> str:
    """Counts are on a logarithmic scale, and times on a plain one from zero."""
    counts = sorted(curves["on"])
    slowest = max(max(curve.values()) for curve in curves.values())
    decade = 10.0 ** math.floor(math.log10(slowest / 6))
    step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor * 6 >= slowest)
    steps = math.ceil(slowest / step)

    def x_of(count: int) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(count / counts[0]) / math.log(counts[-1] / counts[0])

    def y_of(time: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * time / (step * steps)

    parts = [text(LEFT - 50, 22, "Milliseconds a frame, without filling pixels", "start"),
             text((LEFT + RIGHT) / 2, HEIGHT - 12, "Still sprites in the world, under the same view")]
    for time in (step * line for line in range(steps + 1)):
        parts.append(f'<path d="M{LEFT} {y_of(time):.1f}H{RIGHT}" stroke="{INK}" opacity="0.3"/>')
        parts.append(text(LEFT - 10, y_of(time) + 5, f"{time:g}", "end"))
    parts += [text(x_of(count), BOTTOM + 22, f"{count:,}") for count in counts]

    label_y = 0.0
    for mode, (color, dashes) in STYLES.items():
        points = [(x_of(count), y_of(curves[mode][count])) for count in counts]
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(f'<polyline points="{corners}" fill="none" stroke="{color}" stroke-width="2.5" '
                     f'stroke-dasharray="{dashes}"/>')
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{color}"/>' for x, y in points]
        label_y = max(points[-1][1] - 4, label_y + 18)
        label = f"cells {mode}: {curves[mode][counts[-1]]:.2f}"
        parts.append(text(RIGHT + 12, label_y, label, "start", color))

    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">',
        "<title>The cost of a frame against the size of the world</title>", *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the JSON file")
    parser.add_argument("chart", type=Path, help="the SVG file to write")
    arguments = parser.parse_args()
    arguments.chart.write_text(chart(read_curves(arguments.results)), encoding="utf-8")


if __name__ == "__main__":
    main()
