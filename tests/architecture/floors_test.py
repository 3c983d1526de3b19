"""The project keeps to its floors, and the check notices a project that does not."""

import tempfile
import unittest
from pathlib import Path

from floors import project_faults


def faults_of(path: str, text: str) -> list[str]:
    with tempfile.TemporaryDirectory() as root:
        file = Path(root, path)
        file.parent.mkdir(parents=True)
        file.write_text(text)
        return project_faults(Path(root))


class Floors(unittest.TestCase):
    def test_the_project_keeps_to_its_floors(self) -> None:
        faults = project_faults(Path(__file__).resolve().parents[2])
        self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_each_rule_can_be_broken(self) -> None:
        for path, included, fault in [
            ("engine/src/cells/a.cpp", "world/b.hpp", "is not on a lower floor"),
            ("engine/src/render/a.hpp", "collision/b.hpp", "is not on a lower floor"),
            ("engine/src/cells/a.cpp", "../world/b.hpp", "climbs out of its folder"),
            ("engine/src/runtime/a.cpp", "strata/instance.hpp", "is on a higher floor"),
            ("engine/src/behaviors/a.cpp", "world/b.hpp", "is not public"),
            ("engine/src/render/a.cpp", "SDL.h", "brings in SDL"),
            ("engine/src/render/a.cpp", "SDL2/SDL_render.h", "brings in SDL"),
            ("engine/include/strata/layer_def.hpp", "strata/layer.hpp", "is on a higher floor"),
            ("engine/include/strata/log.hpp", "spdlog/spdlog.h", "is not public, standard or GLM"),
            ("engine/include/strata/layer.hpp", "base/ids.hpp", "is not public, standard or GLM"),
            ("sandbox/a.cpp", "base/check.hpp", "is not public"),
        ]:
            with self.subTest(path=path, included=included):
                faults = faults_of(path, f'#pragma once\n#include "{included}"\n')
                self.assertEqual(faults, [f"{path}:2: {included} {fault}"])

    def test_allowed_includes_pass(self) -> None:
        for path, included in [
            ("engine/src/world/a.cpp", "world/b.hpp"),
            ("engine/src/world/a.cpp", "cells/b.hpp"),
            ("engine/src/behaviors/a.cpp", "geometry/b.hpp"),
            ("engine/src/behaviors/a.cpp", "strata/instance.hpp"),
            ("engine/src/behaviors/a.cpp", "runtime/tick_order.hpp"),
            ("engine/src/sdl/a.cpp", "render/b.hpp"),
            ("sandbox/a.cpp", "strata/strata.hpp"),
        ]:
            with self.subTest(path=path, included=included):
                self.assertEqual(faults_of(path, f"#include <{included}>\n"), [])

    def test_new_folders_and_headers_need_a_floor(self) -> None:
        for path in ["engine/src/misc/a.cpp", "engine/include/strata/misc.hpp"]:
            with self.subTest(path=path):
                self.assertIn("has no floor", faults_of(path, "")[0])


if __name__ == "__main__":
    unittest.main()
