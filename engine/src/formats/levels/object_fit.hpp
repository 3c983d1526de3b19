// Fits an instance to its object's box in the editor, and keeps it there while the game's hooks dress it.
#pragma once

#include <strata/image.hpp>
#include <strata/instance.hpp>

#include <vector>

namespace strata::detail {

// Where an object lies in its editor.
struct ObjectBox {
    Vec2 position{};  // of the pivot
    Vec2 size{};
    Vec2 pivot{};         // in fractions of the size
    double angle = 0;     // about the pivot
    glm::bvec2 flip{};    // within the box
    Vec2 anchor{0.5, 1};  // the point that art of another size shares with the box

    // The engine flips about the origin, and an editor within the box.
    Vec2 mirrored(Vec2 at) const { return {flip.x ? 1 - at.x : at.x, flip.y ? 1 - at.y : at.y}; }
};

// Lays a child's box over its parent's, as that would be if its frame were not trimmed.
void cover_untrimmed_frame(Instance child);

class ObjectFit {
public:
    // Places the instance. A trimmed frame counts as it was before trimming.
    ObjectFit(Instance instance, const ObjectBox& box, bool own_size);

    // For one that was placed earlier, by a fit that is gone. `has_size` is whether its type gave it one.
    static ObjectFit resume(Instance instance, const ObjectBox& box, bool own_size, bool has_size);

    // Makes up for a new origin or picture, unless the game has moved the instance itself.
    void keep();
    // A child that `keep` lays over the frame again.
    void add_part(Instance child) { parts_.push_back({child, child.local_position(), child.size()}); }

private:
    struct Part {
        Instance child;
        Vec2 position, size;  // as they were last left
    };

    ObjectFit() = default;

    Vec2 fitted_position() const;
    void resize();
    void move();

    Instance instance_;
    ObjectBox box_;
    bool own_size_ = false;
    bool sized_by_game_ = false;  // so that a new picture leaves the size alone
    // As they were last left.
    Image image_;
    Vec2 size_{};
    Vec2 position_{};
    std::vector<Part> parts_;
};

}  // namespace strata::detail
