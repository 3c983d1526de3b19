"""Poses a swordsman from a head and a body for each view. The side view faces right."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from canvas import Canvas, shade
from palette import Ramp
from sheet import Box, Tag

from .pixels import LEGEND, OUTLINE, Point, drawn, grounded, line, stamp

SIZE, PIVOT = 48, (24, 30)
SHOULDERS = {"down": ((20, 23), (28, 23)), "up": ((28, 23), (20, 23)), "side": ((24, 23), (25, 23))}


class Swing(NamedTuple):
    ahead: Point
    middle: Point  # of the arc
    angles: tuple[int, ...]  # of the blade, in degrees, for each frame
    reach: Box


SWINGS = {
    "down": Swing((0, 1), (24, 26), (205, 95, 15, 0, 10), (6, 26, 36, 21)),
    "up": Swing((0, -1), (24, 22), (15, -85, -165, -180, -190), (6, 2, 36, 24)),
    "side": Swing((1, 0), (26, 24), (-125, -10, 55, 65, 50), (25, 8, 22, 32)),
}


class Puppet(NamedTuple):
    heads: Mapping[str, str]
    bodies: Mapping[str, str]
    limbs: str  # the letters of the sleeve, the hand, the leg, the boot and the boot's toe
    blade: str  # the letters of its edge, its flat and its guard
    arc: Ramp
    thickness: int

    def legs(self, canvas: Canvas, view: str, stride: float) -> None:
        leg, boot, toe = tuple(self.limbs[2:])
        for side in (1, -1):
            if view == "side":
                x, y = 23 + round(side * 3 * stride) + (side > 0 and not stride), 29 - (side * stride < -0.5)
                foot = f"{boot}{toe}. {boot}{toe}{toe}"
            else:
                x, y = 23 + 2 * side, 29 + round(min(0.6, side * stride * 1.8))
                foot = f"{toe}{toe} {boot}{boot}"
            hip = 23.5 if view == "side" else x + 0.4
            line(canvas, (hip, 26), (x + 0.4, y - 1), LEGEND[leg], self.thickness)
            stamp(canvas, foot, x, y)

    def arm(self, canvas: Canvas, shoulder: Point, hand: Point) -> None:
        line(canvas, (shoulder[0] - 0.5, shoulder[1]), (hand[0] - 0.5, hand[1] - 0.5), LEGEND[self.limbs[0]],
             self.thickness)
        canvas.box(hand[0] - 1, hand[1] - 1, 2, 2, LEGEND[self.limbs[1]])

    def sword(self, canvas: Canvas, hand: Point, degrees: float) -> None:
        u, v = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        x, y = hand[0] - 0.5, hand[1] - 0.5
        edge, flat, guard = (LEGEND[letter] for letter in self.blade)
        line(canvas, (x + 2 * u, y + 2 * v), (x + 10 * u, y + 10 * v), flat, 2)
        line(canvas, (x + 2 * u, y + 2 * v), (x + 12 * u, y + 12 * v), edge)
        line(canvas, (x + 2 * u - 2 * v, y + 2 * v + 2 * u), (x + 2 * u + 2 * v, y + 2 * v - 2 * u), guard)

    def pose(self, view: str, stride: float = 0, lean: Point = (0, 0), hands: Sequence[Point] = (),
             sword: float | None = None, head: str = "") -> Canvas:
        """The first of the `hands` holds the sword. Without any, the arms swing against the `stride`."""
        canvas, (dx, dy) = Canvas(SIZE, SIZE), lean
        shoulders = [(x + dx, y + dy) for x, y in SHOULDERS[view]]
        swung = [(x - round(3 * stride * side), y + 3) if view == "side"
                 else (x + (1 if x > 24 else -1), y + 3 + round(1.2 * stride * (-1 if x > 24 else 1)))
                 for (x, y), side in zip(shoulders, (-1, 1))]
        hands = [*hands, *swung[len(hands):]]
        behind = {"down": (), "up": (0, 1), "side": (1,)}[view]

        def arms(numbers: Sequence[int]) -> None:
            for number in numbers:
                if number == 0 and sword is not None:
                    self.sword(canvas, hands[0], sword)
                self.arm(canvas, shoulders[number], hands[number])

        arms(behind)
        self.legs(canvas, view, stride)
        body, face = drawn(self.bodies[view]), drawn(head or self.heads[view])
        canvas.paste(body, 24 - body.width // 2 + dx, 21 + dy)
        canvas.paste(face, 24 - face.width // 2 + dx + (dx > 0) - (dx < 0), 21 - face.height + dy)
        arms([number for number in (0, 1) if number not in behind])
        canvas.outline(OUTLINE)
        return grounded(canvas, 24, 31, 7, 2.6)

    def trail(self, swing: Swing, start: float, end: float, thickness: float) -> Canvas:
        """A crescent that is thickest just behind the blade."""
        canvas = Canvas(SIZE, SIZE)
        for x, y in canvas.points():
            u, v = x + 0.5 - swing.middle[0], y + 0.5 - swing.middle[1]
            turned = (math.degrees(math.atan2(v, u)) - start) * math.copysign(1, end - start) % 360
            along, depth = turned / abs(end - start), 20.5 - math.hypot(u, v)
            if along < 1 and 0 < depth < thickness * along ** 1.2:
                canvas.put(x, y, shade(self.arc, 0.45 + 0.75 * along - 0.75 * depth / thickness, x, y, 0))
        return canvas

    def swing(self, view: str, milliseconds: Sequence[int]) -> Tag:
        swing, frames = SWINGS[view], []
        first, second, third, fourth, _ = swing.angles
        trails = {1: (first, second, 10), 2: ((2 * first + second) / 3, third, 9), 3: (second, fourth, 2.5)}
        for number, (degrees, lunge) in enumerate(zip(swing.angles, (-1, 1, 2, 1, 0))):
            turn = math.radians(degrees)
            hand = (swing.middle[0] + round(7 * math.cos(turn)), swing.middle[1] + round(6 * math.sin(turn)))
            lean = (swing.ahead[0] * lunge, swing.ahead[1] * min(lunge, 1))
            frames.append(self.trail(swing, *trails[number]) if number in trails else Canvas(SIZE, SIZE))
            figure = self.pose(view, 0.9 * (lunge > 0), lean, [hand], degrees)
            frames[-1].paste(figure, 0, 0)
        return Tag(frames, milliseconds, False, PIVOT, {"blade": {1: swing.reach, 2: swing.reach}})

    def clips(self, name: str, step: int, swing: Sequence[int], sword: Mapping[str, float]) -> dict[str, Tag]:
        """`sword` has its angle in each view where it is carried drawn."""
        tags = {}
        for view in SWINGS:
            still = [self.pose(view, lean=(0, sink), sword=sword.get(view)) for sink in (0, 1)]
            walk = [self.pose(view, stride, (0, bob), sword=sword.get(view))
                    for stride, bob in ((0.6, -1), (1, 0), (0.1, 0), (-0.6, -1), (-1, 0), (-0.1, 0))]
            tags[f"{name}_idle_{view}"] = Tag(still, (620, 420), pivot=PIVOT)
            tags[f"{name}_walk_{view}"] = Tag(walk, step, pivot=PIVOT)
            tags[f"{name}_swing_{view}"] = self.swing(view, swing)
        return tags
