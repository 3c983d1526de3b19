/// @file
/// Frames, clips and sets of clips: what an Animator plays.
#pragma once

#include <strata/image.hpp>
#include <strata/owner.hpp>

#include <span>
#include <string>

namespace strata {

namespace detail {
struct ClipSetData;
class AnimationSystem;
}  // namespace detail

/// A place on a frame, such as a hand or a muzzle.
struct FramePoint {
    std::string name;  ///< Not empty, and unique within the frame.
    Vec2 at{};         ///< In fractions of the frame's size. It may lie outside.
};

/// An area of a frame, such as where a blade strikes.
struct FrameBox {
    std::string name;  ///< Not empty, and unique among the frame's boxes.
    Rect area{};       ///< In fractions of the frame's size. It may reach outside.
};

/// One picture of a clip.
struct Frame {
    Image image{};                 ///< Of the same engine. Its size is the frame's size.
    double duration = 0.1;         ///< Positive seconds.
    std::optional<Vec2> origin{};  ///< In fractions of its size, and may lie outside. Unset: the instance's.
    std::optional<Shape> shape{};  ///< Unset: the instance's.
    std::vector<FramePoint> points{};  ///< Its named places.
    std::vector<FrameBox> boxes{};     ///< Its named areas. See Animation::box.
};

/// The order of a clip's frames. Ping-pong shows the frame at each turn once.
enum class ClipDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A named run of frames.
struct Clip {
    std::string name;                                  ///< Not empty, and unique within its set.
    std::vector<Frame> frames;                         ///< At least one.
    ClipDirection direction = ClipDirection::forward;  ///< The order of the frames.
    int passes = forever;  ///< 1 plays it once. In ping-pong, there and back are a pass each.
};

/// An image that is cut into equal cells, which count from 0, row by row.
struct FrameGrid {
    Image image{};           ///< The whole sheet.
    glm::ivec2 cell_size{};  ///< The size of one, in pixels.
    glm::ivec2 margin{};     ///< Pixels before the first.
    glm::ivec2 spacing{};    ///< Pixels between two.
    Frame frame{};           ///< The origin, shape, points and boxes that every frame starts with.

    /// Frames from a list of cells, at so many a second. Throws `invalid_argument` for a null image, a rate
    /// that is not positive and a cell that is not wholly in the image.
    std::vector<Frame> frames(const std::vector<int>& cells, double per_second = 10) const;
    /// Frames from the cells `first` to `last`, both included. Throws as `frames` does.
    std::vector<Frame> range(int first, int last, double per_second = 10) const;
    /// How many whole cells it has.
    int cell_count() const;
};

/// A handle to the clips of one kind of sprite, which keeps them as an Image keeps its picture. What its
/// calls return by reference lasts as long as the set. See define_clips.
class STRATA_NO_DANGLING ClipSet {
public:
    /// A null handle.
    ClipSet() = default;
    /// Whether the handle names a set.
    explicit operator bool() const { return data_ != nullptr; }

    /// The name that it was defined with.
    std::string_view name() const;
    /// Its clips, in the order given.
    std::span<const Clip> clips() const;
    /// The clip of a name. Throws `not_found`.
    const Clip& clip(std::string_view name) const;
    /// The clip of a name; null if there is none.
    const Clip* find_clip(std::string_view name) const;

    bool operator==(const ClipSet&) const = default;

private:
    friend class Archive;
    friend struct detail::ClipSetData;

    void fields(Archive& archive);

    const detail::ClipSetData* data_ = nullptr;
    detail::AssetRef asset_;
};

/// Adds a set of one or more clips, whose name lasts as long as the engine. Throws `invalid_argument` if its
/// name is empty or taken, or if a clip breaks a rule above.
///
/// A save finds a set by its name. Names such as "hero@art:1" and "hero@art:2" are versions of one set: a
/// hash leaves the version out, and a save whose version is missing takes the only other one.
ClipSet define_clips(Engine& engine, std::string_view name, std::vector<Clip> clips);
/// The set of a name. Its files are read again if it has been freed. Throws `not_found`, or as their
/// loader does.
ClipSet get_clip_set(Engine& engine, std::string_view name);
/// The same, but null if no set has the name.
ClipSet find_clip_set(Engine& engine, std::string_view name);

}  // namespace strata
