/// @file
/// Things that happen later.
///
/// Timers follow their layout's time scale, unless they are `unscaled`, and cost nothing until they are due.
/// They fire in Phase::early, the unscaled first, by due time and then by creation, and never in the tick
/// that started them.
#pragma once

#include <strata/owner.hpp>

#include <string>

namespace strata {

namespace detail {
class TimerSystem;
}

/// Options for start_timer and repeat_timer.
struct TimerOptions {
    std::string tag{};      ///< Unless it is empty, the timer replaces its owner's timer of this tag.
    bool unscaled = false;  ///< Whether it ignores the layout's time scale, and so runs even at 0.
};

/// A handle to a timer. Every method is harmless on a null handle and once the timer has ended.
class Timer {
public:
    /// The most times that one timer fires in a tick. Further firings are dropped, and do not count.
    static constexpr int max_firings_per_tick = 100;

    /// A null handle.
    Timer() = default;
    /// False for a null handle, once it is cancelled and once it has fired for the last time.
    explicit operator bool() const;

    /// Makes it destroy its instance after the callbacks of its last firing. Unlike a callback, this is
    /// saved. Returns this handle. Throws `invalid_argument` if it is a layout's or repeats forever.
    Timer then_destroy() const;
    /// Calls `fn` each time that this timer fires. The subscription ends with the timer, and is null if that
    /// has ended already. See CallbackOptions about saving.
    Subscription then(std::function<void()> fn, CallbackOptions options = {}) const;
    /// Ends it without firing.
    void cancel() const;

    /// A paused timer keeps its time left.
    bool paused() const;
    void set_paused(bool paused) const;

    /// Seconds until it next fires; 0 once it has ended.
    double time_left() const;
    /// The seconds that it was started with; 0 once it has ended.
    double duration() const;

    bool operator==(const Timer&) const = default;

private:
    friend class Archive;
    friend class detail::TimerSystem;

    void fields(Archive& archive);

    Layout layout_;
    std::uint64_t serial_ = 0;
};

/// Starts a timer that fires once. It replaces the owner's timer of the same tag, unless that is empty.
/// A destroyed owner gives a null handle. Throws `invalid_argument` if `seconds` is negative.
Timer start_timer(const Owner& owner, double seconds, std::string_view tag = {});
/// The same with options.
Timer start_timer(const Owner& owner, double seconds, const TimerOptions& options);
/// The same for a timer that fires every `period` seconds. Throws `invalid_argument` unless the period is
/// positive and `times` is positive or `forever`.
Timer repeat_timer(const Owner& owner, double period, std::string_view tag = {}, int times = forever);
/// The same with options.
Timer repeat_timer(const Owner& owner, double period, const TimerOptions& options, int times = forever);
/// The owner's timer of a tag; null if there is none.
Timer find_timer(const Owner& owner, std::string_view tag);
/// Cancels all of an owner's timers.
void cancel_timers(const Owner& owner);

/// Fires for every timer of an owner with a tag, now or later. An empty tag stands for any.
Subscription on_timer(const Owner& owner, std::string_view tag, std::function<void()> fn);
/// The same for every instance that passes a filter.
Subscription on_timer(Layout layout, const Filter& filter, std::string_view tag,
                      std::function<void(Instance)> fn);

}  // namespace strata
