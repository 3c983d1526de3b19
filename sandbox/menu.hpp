#pragma once

#include "scene.hpp"

namespace sandbox {

// Adds the list of scenes as a modal box, with the focus on `current`. Going back chooses that one.
strata::Instance add_scene_menu(strata::Layout overlay, const SceneDef& current,
                                const std::function<void(const SceneDef&)>& choose);

}  // namespace sandbox
