// Which squares of the world hold no target. Bullets fly in streams through mostly empty air, so one search
// of a square can stand for those of all the bullets in it.
#pragma once

#include <strata/math.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace strata::detail {

class ClearPatches {
public:
    // Call whenever a target may have come or moved.
    void forget() { ++era_; }

    // True only if no target of a kind overlaps the region. `is_empty(Rect)` searches.
    template <class Search> bool is_clear(const Rect& region, std::size_t kind, const Search& is_empty) {
        const Vec2 size = region.size();
        if (!(size.x < overhang && size.y < overhang && std::abs(region.min.x) < extent &&
              std::abs(region.min.y) < extent))
            return false;
        const auto column = static_cast<std::uint32_t>((region.min.x + extent) / side);
        const auto row = static_cast<std::uint32_t>((region.min.y + extent) / side);
        Patch& patch = patches_[row % span * span + column % span];
        if (patch.era != era_ || patch.column != column || patch.row != row || patch.kind != kind) {
            patch = {era_, kind, column, row, State::unknown};
            return false;  // a lone bullet is better off with its own, smaller search
        }
        if (patch.state == State::unknown) {
            const Vec2 corner = Vec2{column, row} * side - extent;
            patch.state =
                is_empty(Rect{corner - 1.0, corner + (side + overhang + 1)}) ? State::clear : State::occupied;
        }
        return patch.state == State::clear;
    }

private:
    static constexpr double side = 24;
    static constexpr double overhang = 12;  // the largest region that it answers for
    static constexpr double extent = 1.2e9;
    static constexpr std::uint32_t span = 32;  // squares this far apart share a place

    enum class State : std::uint8_t { unknown, clear, occupied };
    struct Patch {
        std::uint64_t era = 0;
        std::size_t kind = 0;
        std::uint32_t column = 0, row = 0;
        State state = State::unknown;
    };

    std::array<Patch, std::size_t{span} * span> patches_{};
    std::uint64_t era_ = 1;
};

}  // namespace strata::detail
