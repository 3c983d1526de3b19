/// @file
/// Worlds in parts, of which only those near the cameras are in memory.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/error.hpp>
#include <strata/fwd.hpp>
#include <strata/layout.hpp>
#include <strata/random.hpp>

#include <any>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Keeps an instance, its parents and its children in the layout when the part around them leaves.
/// CameraFollow, KeepAwake and every other component that never sleeps do the same.
struct Resident {
    /// Whether it sleeps near a part that is not placed, as all else does. False suits one that only keeps
    /// timers or scores.
    bool sleeps = true;

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// One piece of a streamed world.
struct Part {
    Layout layout{};     ///< Where it is placed.
    std::string name{};  ///< The level's name, or a generator's cell as "3,-2".
    Rect bounds{};       ///< In world coordinates.
};

/// Options for define_stream.
struct StreamOptions {
    /// A part is placed once it is this near to a camera's view or a KeepAwake. Not negative.
    double distance = 600;
    /// About how many instances a tick places while a part is not yet needed. Positive.
    int budget = 256;
    /// Runs for each instance that a part brings, whether it is new or comes back, and for those again
    /// when a save is loaded. It is the place to subscribe to one instance's events.
    std::function<void(Instance)> on_enter{};
    /// Runs when a part stands whole, with what play has changed in it.
    std::function<void(const Part&)> on_placed{};
    /// Runs just before a part leaves. What it changes is kept too.
    std::function<void(const Part&)> on_leaving{};
    /// Hears of a part that cannot be read or placed. Unset: the tick throws that error.
    std::function<void(const Part&, const Error&)> on_error{};
};

/// What a Generator is asked to make.
struct GeneratedPart : Part {
    glm::ivec2 cell{};                   ///< Its column and row. Cell (0,0) starts at the world's origin.
    int step = 0;                        ///< From 0 to one less than Generator::steps.
    const std::any* prepared = nullptr;  ///< What Generator::prepare returned; it is empty without one.
    std::uint64_t seed = 0;              ///< See Stream::seed.
};

/// A world that a game's own code makes, in a grid of equal parts. A part is made again whenever it returns,
/// so the same cell and seed must always give the same instances in the same order.
struct Generator {
    Vec2 part_size{1024, 1024};  ///< In pixels. At least 16 each way.
    std::optional<Rect> area{};  ///< Only the parts that overlap it exist. Unset: the world is endless.
    /// Spawns one step of a part. Meanwhile Layout::random gives the same numbers each time.
    std::function<void(const GeneratedPart&)> generate{};
    int steps = 1;  ///< How many calls of `generate` make a part. They may fall in different ticks.
    /// Does a part's slow work ahead of time and on another thread, so it must touch no engine and no handle.
    /// `seed` is Stream::seed.
    std::function<std::any(glm::ivec2 cell, std::uint64_t seed)> prepare{};
};

/// Names a generated world, for `add_stream` and for loading saves. Defining a name again replaces it for the
/// layouts that take it up from then on. `<strata/formats/world.hpp>` has the same for an editor's files.
void define_stream(Engine& engine, std::string_view name, Generator generator, StreamOptions options = {});

/// A handle to the stream of one layout.
class Stream {
public:
    /// A null handle.
    Stream() = default;
    /// False for a null handle, and once the layout is removed.
    explicit operator bool() const { return static_cast<bool>(layout_); }

    /// The name that it was defined with.
    std::string_view name() const;
    /// The layout that it fills.
    Layout layout() const { return layout_; }
    /// What tells this world from others of its generator. `add_stream` draws it from Layout::random, and
    /// saves hold it.
    std::uint64_t seed() const;

    /// Places all that is within the distance now, without waiting for ticks. Throws as a tick would.
    void fill() const;
    /// How much of what is within the distance is placed, from 0 to 1.
    double progress() const;

    /// The parts that stand whole, in the order in which they came.
    std::vector<Part> placed_parts() const;
    /// Whether the part of a name is among them.
    bool is_placed(std::string_view part) const;
    /// The part at a point of the world, placed or not; nothing if there is none.
    std::optional<Part> part_at(Vec2 point) const;

    /// How many parts it keeps changes for.
    std::size_t changed_part_count() const;
    /// Drops the changes to a part that is not placed, which then returns as it first was. What has left it
    /// for another part is not made again. Throws `invalid_argument` if `is_placed`.
    void forget_changes(std::string_view part) const;

private:
    friend Stream find_stream(Layout layout);

    Layout layout_;
};

/// From the next tick on, keeps the parts of a defined world placed around a layout's cameras. Throws
/// `not_found` for the name, and `invalid_argument` if the layout has a stream already.
Stream add_stream(Layout layout, std::string_view name);
/// The layout's stream; null if it has none.
Stream find_stream(Layout layout);

}  // namespace STRATA_ONE_PER_PROGRAM strata
