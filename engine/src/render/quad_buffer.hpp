// The record that each sprite, tile, glyph and shape becomes, and the array that a view's are written to.
#pragma once

#include "assets/atlas.hpp"

#include <algorithm>
#include <array>
#include <memory>

namespace strata::detail {

// A parallelogram whose first side runs along u, or any convex shape if its two `uv` are the same. It has all
// four corners, because neighbours that worked out a shared one for themselves would leave seams.
struct Quad {
    std::array<glm::vec2, 4> corners;  // in pixels from the corner of the view's area
    glm::vec2 uv_from, uv_to;          // at the first corner and the third
    Color color;                       // premultiplied; it multiplies the texel
    PageIndex page;

    bool operator==(const Quad&) const = default;
};
static_assert(sizeof(Quad) == 56);

// Unlike a vector, it lets quads be written beyond its end and counted afterwards, and can borrow its memory.
class QuadBuffer {
public:
    const Quad* begin() const { return first_; }
    const Quad* end() const { return end_; }
    Quad* end() { return end_; }
    std::size_t size() const { return static_cast<std::size_t>(end_ - first_); }
    bool empty() const { return end_ == first_; }
    const Quad& back() const { return end_[-1]; }

    // What would have held all the quads and all the room that was asked for, as far as it is known.
    std::size_t room_needed() const { return std::max(size(), outgrown_by_); }

    void clear() { end_ = first_; }
    // Empties it, and goes on in `room` until that is outgrown. With no room, it uses its own.
    void move_to(std::span<Quad> room);
    bool has_room(std::size_t count) const { return count <= static_cast<std::size_t>(limit_ - end_); }
    // Moves to memory of its own, with room for `count` more.
    void grow(std::size_t count);
    void set_end(Quad* end) { end_ = end; }

private:
    struct Free {
        void operator()(Quad* quads) const { ::operator delete(quads); }
    };

    std::unique_ptr<Quad, Free> own_;
    std::size_t own_capacity_ = 0;
    std::size_t outgrown_by_ = 0;
    Quad* first_ = nullptr;
    Quad* end_ = nullptr;
    Quad* limit_ = nullptr;
};

}  // namespace strata::detail
