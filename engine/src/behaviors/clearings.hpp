#pragma once

#include <strata/layout.hpp>

#include <array>

namespace strata::detail {

// Tells whether boxes meet a solid. Where many lie close together in the open, one search serves them all.
class Clearings {
public:
    explicit Clearings(Layout layout) : layout_(layout) {}

    // In world coordinates.
    bool meets_solid(const Rect& box);
    // The same for a body's whole way: at most one search, where sliding and pushing out take several.
    bool nears_solid(Instance body, Vec2 motion);

    // Call it whenever a solid may have changed.
    void forget() { ++age_; }
    // Forgets if a solid may have gone along with a body that has moved.
    void note_move(Instance body);

private:
    enum class Ground : std::uint8_t { unknown, clear, cluttered };
    struct Patch {
        Rect area{};
        std::uint64_t age = 0;
        Ground ground = Ground::unknown;
    };

    bool search(const Rect& box) const;

    static constexpr std::size_t patches_across = 32;

    Layout layout_;
    std::array<Patch, patches_across * patches_across> patches_{};  // the world wraps round it
    std::uint64_t age_ = 1;
};

}  // namespace strata::detail
