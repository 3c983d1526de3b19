#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <vector>

namespace strata::detail {

// How much of each pixel a glyph's ink covers, from 0 to 255.
class Coverage {
public:
    // With no ink. `corner` counts from the pen.
    Coverage(glm::ivec2 corner, glm::ivec2 size)
        : corner_(corner), size_(size),
          levels_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)) {}

    glm::ivec2 corner() const { return corner_; }
    glm::ivec2 size() const { return size_; }
    std::uint8_t& at(glm::ivec2 pixel) { return levels_[index_of(pixel)]; }

    // Cut down to its ink, and then given a margin. It has no size if it has no ink.
    Coverage trimmed(int margin) const;
    // Gives each pixel the most ink of those in a square round it. It needs a margin of `reach`.
    void spread(int reach);
    // In white.
    std::vector<Color> pixels() const;

private:
    std::size_t index_of(glm::ivec2 pixel) const {
        return static_cast<std::size_t>(std::ptrdiff_t{pixel.y} * size_.x + pixel.x);
    }

    glm::ivec2 corner_, size_;
    std::vector<std::uint8_t> levels_;
};

}  // namespace strata::detail
