/// @file
/// Playing clips on instances.
///
/// Frames change early in Phase::animation, and an instance costs nothing in between. A frame sets the image,
/// and the size too: the instance stays as many times larger than its image as it was. A loop that changes
/// only the image costs nothing at all while nobody listens to it.
#pragma once

#include <strata/clip.hpp>
#include <strata/detail/visibility.hpp>

#include <memory>

namespace STRATA_ONE_PER_PROGRAM strata {

namespace detail {
struct ClipClock;
class ClipLoop;
}  // namespace detail

/// The component that gives an instance clips. Control it with `play_clip` and `animation_of`.
class Animator {
public:
    /// Starts on a clip; an empty name is the set's first. Throws `not_found`, or `invalid_argument` for a
    /// null set or a negative speed.
    explicit Animator(ClipSet clips, std::string_view clip = {}, double speed = 1);
    Animator(const Animator&) = default;
    Animator(Animator&&) = default;
    /// Use Instance::add to change to another set.
    Animator& operator=(const Animator&) = delete;
    Animator& operator=(Animator&&) = delete;
    ~Animator() = default;

    /// The engine's hook: see component.hpp.
    static void install(Layout layout);
    /// Throws `invalid_argument` if its clips are another engine's.
    void validate_in(const Layout& layout) const;

private:
    friend class Animation;
    friend class Archive;
    friend class detail::AnimationSystem;
    friend class detail::ClipLoop;

    // How far a loop has got since `step_`. It follows from the clock, so it is not saved.
    struct Loop {
        std::shared_ptr<const detail::ClipClock> clock{};  // null unless it loops
        std::uint64_t id = 0;
        double ends = 0;  // in microseconds
        std::int64_t passed = 0;
        double into_cycle = 0;
        int frame = 0;
        std::uint32_t unheard = 0;
    };

    Animator() = default;
    void fields(Archive& archive);
    bool loops() const { return loop_.clock != nullptr; }

    ClipSet clips_;
    const Clip* clip_ = nullptr;
    mutable Loop loop_;
    std::int64_t step_ = 0;  // frames since the clip began
    double speed_ = 1;
    double left_ = 0;               // of the frame, at speed 1, while it is not on the agenda
    double due_ = 0;                // in layout time, while it is
    std::optional<double> booked_;  // when the agenda has it, which can be later
    std::uint32_t ticket_ = 0;
    std::uint32_t burst_ = 0;  // frames shown in the tick `burst_tick_`
    std::uint64_t burst_tick_ = 0;
    Vec2 stretch_{1, 1};
    Vec2 frame_size_{};               // zero before the first frame
    std::optional<Vec2> own_origin_;  // set while a frame overrides it
    std::optional<Shape> own_shape_;
    bool reversed_ = false;
    bool paused_ = false;
    bool finished_ = false;
    bool destroys_ = false;  // its instance, when this playing of the clip finishes
    bool loaded_ = false;    // from a save, and not yet taken up by the system
    std::uint64_t run_ = 0;  // tells this playing of the clip from others
};

/// Options for `play_clip`.
struct ClipOptions {
    bool restart = false;  ///< Starts again even if the clip is already playing.
    bool reverse = false;  ///< Plays it against its own direction.
};

/// A view of what an instance is playing. Its methods throw `not_found` if the instance has no Animator.
class STRATA_NO_DANGLING Animation {
public:
    /// The most frames that an instance reports in a tick. A loop that changes only the image skips the rest,
    /// and for other clips the time beyond is dropped.
    static constexpr int max_frames_per_tick = 1000;

    /// The set that it plays from.
    ClipSet clips() const;
    /// The current clip.
    const Clip& clip() const;
    /// The index in that clip of the frame that shows.
    int frame() const;
    /// Shows a frame of the current pass from its start; a finished clip runs on from there.
    /// Throws `invalid_argument` if the clip has no such frame.
    void set_frame(int frame) const;

    /// A factor on how fast time passes for it, which outlasts the clip. Not negative.
    double speed() const;
    void set_speed(double speed) const;

    /// A paused clip keeps its place. `play_clip` resumes it too.
    bool paused() const;
    void set_paused(bool paused) const;

    /// Whether the last frame of the last pass has had its time. It goes on showing.
    bool finished() const;
    /// Shows the last frame and finishes at once. Its callbacks follow in the clips' next turn. Throws
    /// `invalid_argument` if the clip loops forever.
    void finish() const;
    /// Destroys the instance after the callbacks, if and when `then` would be called. Unlike a callback, this
    /// is saved. Returns this view. Throws `invalid_argument` if the clip loops forever.
    Animation then_destroy() const;
    /// Calls `fn` when the current clip finishes, and not if another replaces it or it restarts first. If it
    /// has finished already, the subscription is null. See CallbackOptions about saving.
    Subscription then(std::function<void()> fn, CallbackOptions options = {}) const;

    /// Where a named point is in the layer; the instance's position if this frame lacks it.
    /// Throws `not_found` if no frame of the set has it.
    Vec2 point(std::string_view name) const;
    /// Whether the frame that shows has a named point.
    bool has_point(std::string_view name) const;
    /// The upright rectangle of the layer around a named box; nothing if the frame that shows lacks it.
    /// Throws `not_found` if no frame of the set has it.
    std::optional<Rect> box(std::string_view name) const;

private:
    friend Animation animation_of(Instance instance);

    explicit Animation(Instance instance) : instance_(instance) {}

    Instance instance_;
};

/// An instance's animation. Throws `not_found` if it has no Animator.
Animation animation_of(Instance instance);
/// Shows a clip's first frame at once and plays on, unless that clip is already playing in that direction.
/// A finished clip starts again. Throws `not_found`.
Animation play_clip(Instance instance, std::string_view clip, ClipOptions options = {});

/// Makes `child` a child that sits on a named point of its parent's frames, `offset` pixels from it. Its
/// local angle, scale and flips stay what they were. It lasts until the child gets another parent or anchor.
/// Throws as Animation::point and Instance::set_parent do.
void attach_to_point(Instance child, Instance parent, std::string_view point, Vec2 offset = {});

/// Fires with a frame's index as an instance's clip reaches it, the first included. A one-frame clip has no
/// such events. An empty name stands for any clip; an unknown one throws `not_found`.
Subscription on_frame(Instance instance, std::string_view clip, std::function<void(int frame)> fn);
/// The same for every instance that passes a filter. The name must be in one of the engine's sets.
Subscription on_frame(Layout layout, const Filter& filter, std::string_view clip,
                      std::function<void(Instance, int frame)> fn);
/// Fires each time that an instance's clip finishes. Names are as for `on_frame`.
Subscription on_clip_finished(Instance instance, std::string_view clip, std::function<void()> fn);
/// The same for every instance that passes a filter.
Subscription on_clip_finished(Layout layout, const Filter& filter, std::string_view clip,
                              std::function<void(Instance)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
