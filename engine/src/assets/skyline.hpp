// Packs rectangles into a square as they arrive, each as near the top as it can go.
#pragma once

#include <strata/math.hpp>

#include <optional>
#include <vector>

namespace strata::detail {

class Skyline {
public:
    explicit Skyline(int side) : side_(side), steps_{{0, 0}, {side, side}} {}

    // The top-left corner of the room taken; nothing if there is none.
    std::optional<glm::ivec2> take(glm::ivec2 size);

private:
    int side_;
    // From each step's x to the next one's, everything above its y is taken. The last one is the right wall.
    std::vector<glm::ivec2> steps_;
};

}  // namespace strata::detail
