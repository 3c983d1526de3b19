#pragma once

#include "scene.hpp"
#include "ui.hpp"

namespace sandbox {

// The list of scenes, over whichever is running.
class Menu {
public:
    bool is_open() const { return open_; }
    void open(const SceneDef& current);

    // Once a tick while it is open. Returns the scene that was chosen, if one was.
    const SceneDef* read(strata::Input input, const Ui& ui);
    void draw(strata::Canvas& canvas, Ui& ui) const;

private:
    bool open_ = false;
    std::size_t selected_ = 0;
    std::optional<strata::Vec2> last_pointer_;
};

}  // namespace sandbox
