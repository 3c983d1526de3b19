#include "animation/completion_callbacks.hpp"
#include "animation/destroy_queue.hpp"
#include "animation/instance_records.hpp"
#include "animation/owed_callbacks.hpp"
#include "animation/record_pausing.hpp"
#include "animation/record_queues.hpp"
#include "animation/record_table_saving.hpp"
#include "animation/repeats.hpp"
#include "api/departure.hpp"
#include "api/find_state.hpp"
#include "api/sleep_hooks.hpp"
#include "api/undo.hpp"
#include "runtime/tick_order.hpp"

#include <strata/engine.hpp>
#include <strata/filter.hpp>
#include <strata/saving.hpp>
#include <strata/timer.hpp>

namespace strata {
namespace detail {

struct TimerRecord {
    // From the start each time, so that rounding never adds up.
    double due() const { return start + period * (periods + 1); }
    CallbackRun run() const { return {owner, serial, tag, !tag.empty(), firings_left == forever}; }
    void pause_at_time_0() { start -= std::exchange(paused_at, 0).value_or(0); }

    void fields(Archive& archive) {
        archive("owner", owner, {});
        archive("tag", tag, {});
        archive("start", start);
        archive("period", period);
        archive("periods", periods, 0);
        archive("firings_left", firings_left, 1);
        archive("destroys", destroys, false);
        archive("paused_at", paused_at, std::nullopt);
        archive("asleep", asleep, false);
        if (!paused_at) archive("booked", booked);
        archive("unscaled", unscaled, false);
        if (!archive.loading()) return;
        finite(start, "a timer's start");  // negative if it has come from an older layout
        not_negative(periods, "a timer's count of periods");
        not_negative(period, "a timer's duration");
        if (checked_repeats(firings_left, "a timer's number of times") != 1)
            positive(period, "a timer's period");
        check_pause(archive, paused_at, asleep, unscaled);
        check_moment(archive, booked);
    }

    std::uint64_t serial = 0;
    Instance owner{};
    std::string tag{};
    double start = 0;  // by its clock, moved on by pauses
    double period = 0;
    double periods = 0;  // how many have passed
    int firings_left = 1;
    bool unscaled = false;
    bool destroys = false;  // its owner, after the last firing
    std::optional<double> paused_at{};
    bool asleep = false;  // it is paused only because its owner sleeps
    DueQueue::Ticket ticket = 0;
    double booked = 0;      // when the due queue has it, which can be later than `due`
    bool followed = false;  // by `then`; the others need not search among those that are
    int burst = 0;          // firings in the tick `burst_tick`
    std::uint64_t burst_tick = 0;
    std::optional<RecordName> first{};  // what its handle holds, if it has been carried
};

class TimerSystem {
public:
    explicit TimerSystem(Layout layout) : fired(layout), on_complete(layout), layout_(layout) {
        layout.on_tick([this](double) { fire_due(); }, Phase::early, tick_order::timers);
        on_gone(layout, Filter::all(), [this](Instance owner) { cancel_all(owner); });
        follow_sleep<TimerSystem>(layout);
    }

    static TimerSystem& of(Layout layout) { return layout.state<TimerSystem>(); }
    static TimerRecord* find(const Timer& timer) {
        const auto [layout, serial] = CarriedRecords<TimerSystem>::follow({timer.layout_, timer.serial_});
        return layout ? of(layout).table_.find(serial) : nullptr;
    }
    Timer find(Instance owner, std::string_view tag) { return handle(table_.find(owner, tag)); }

    Timer start(Instance owner, double period, std::string_view tag, int times, bool unscaled) {
        if (owner != Instance() && !owner.alive()) return {};
        TimerRecord record{.owner = owner,
                           .tag = std::string(tag),
                           .start = time_of(layout_, unscaled),
                           .period = period,
                           .firings_left = times,
                           .unscaled = unscaled};
        if (TimerRecord* const old = table_.find(owner, tag)) cancel(*old);
        TimerRecord& timer = table_.add(std::move(record));
        waiting_.book(timer, after(timer.start, timer.due()));
        if (owner && owner.asleep()) set_asleep(timer, true);
        return cancelled_on_failure(layout_, handle(&timer));
    }

    void cancel(TimerRecord& timer) {
        waiting_.remove(timer);
        on_complete.drop(timer.owner, timer.serial);
        table_.erase(timer);
    }
    void cancel_all(Instance owner) {
        table_.each_of(owner, [this](TimerRecord& timer) { cancel(timer); });
    }

    void pause(TimerRecord& timer, double now) {
        if (!timer.paused_at) timer.paused_at = now;
        waiting_.remove(timer);
    }
    void resume(TimerRecord& timer, double now) {
        if (!timer.paused_at) return;
        timer.start += now - *timer.paused_at;
        timer.paused_at.reset();
        waiting_.book(timer, after(now, timer.due()));
    }
    void set_asleep(TimerRecord& timer, bool asleep) {
        set_record_asleep(*this, timer, asleep,
                          time_reached(layout_, Phase::early, tick_order::timers, timer.unscaled));
    }

    void fields(Archive& archive) {
        if (archive.loading()) {  // the save has whatever a component's `install` has just started again
            for (const std::uint64_t serial : table_.living()) cancel(table_.at(serial));
            table_.begin_loading();
        }
        table_fields(archive, table_, [this](TimerRecord& timer) {
            if (!timer.paused_at) waiting_.book(timer, timer.booked);
        });
        owed_fields(archive, "with_then", table_, on_complete.ledger());
        event_field(archive, "fired", fired);
        destroy_queue_.fields(archive);
        waiting_.hash_clock(archive);
    }
    RecordTable<TimerRecord>& table() { return table_; }
    // One that is paused.
    TimerRecord& take_in(TimerRecord timer) { return table_.add(std::move(timer)); }

    Event<> fired;
    CompletionCallbacks<> on_complete;

private:
    Timer handle(const TimerRecord* record) const {
        Timer timer;
        if (record == nullptr) return timer;
        const RecordName name = record->first.value_or(RecordName{layout_, record->serial});
        timer.layout_ = name.layout;
        timer.serial_ = name.serial;
        return timer;
    }

    // One at a time, so that a callback can still cancel a timer that is due after it.
    void fire_due() {
        report_owed(table_, on_complete.ledger(), "timer", "then");
        for (deliver(); const std::optional<DueQueue::Item> due = waiting_.first_due(layout_); deliver())
            fire(table_.at(due->serial));
    }

    void fire(TimerRecord& timer) {
        const double now = time_of(layout_, timer.unscaled);
        waiting_.remove(timer);
        const bool last = timer.firings_left != forever && --timer.firings_left == 0;
        if (timer.followed) on_complete.post(timer.owner, timer.serial, last);
        fired.post(timer.owner, timer.tag);
        if (last) {
            if (timer.destroys) destroy_queue_.add(timer.owner);
            table_.erase(timer);
            return;
        }

        const std::uint64_t tick = layout_.engine().tick_count();
        timer.burst = timer.burst_tick == tick ? timer.burst + 1 : 1;
        timer.burst_tick = tick;
        ++timer.periods;
        const bool too_many = timer.burst >= Timer::max_firings_per_tick;
        if (too_many && reached(timer.due(), now)) {
            timer.start = now - std::fmod(now - timer.start, timer.period);
            timer.periods = 0;
        }
        waiting_.book(timer, too_many ? after(now, timer.due()) : timer.due());
    }

    void deliver() {
        on_complete.deliver();
        fired.deliver();
        destroy_queue_.destroy_all();
    }

    Layout layout_;
    RecordTable<TimerRecord> table_;
    RecordQueues waiting_;
    DestroyQueue destroy_queue_;
};

CallbackLedger* timer_then_ledger(Layout layout) {
    auto* const system = find_state<TimerSystem>(layout);
    return system != nullptr ? &system->on_complete.ledger() : nullptr;
}

void packed_timer_fields(Archive& archive, std::span<const Instance> owners) {
    packed_fields<TimerSystem, TimerRecord>(archive, "timers", owners);
}

void deliver_timer_callbacks(Layout layout) {
    if (auto* const system = find_state<TimerSystem>(layout)) system->on_complete.deliver();
}

void pass_timer_callbacks(Archive& archive, ParcelSide side) {
    each_packed<TimerSystem, TimerRecord>(
        archive, [side](TimerSystem& system, TimerRecord& timer, std::size_t place) {
            timer.followed = system.on_complete.pass_through(side, timer.owner, timer.serial, place);
        });
}

void compare_timers(Archive& archive, Instance owner) {
    auto* const system = find_state<TimerSystem>(owner.layout());
    if (system == nullptr) return;
    system->table().each_of(owner, [&](TimerRecord& timer) {
        bool paused = timer.paused_at && !timer.asleep;
        double left = timer.due() - timer.paused_at.value_or(time_of(owner.layout(), timer.unscaled));
        archive("timer", timer.tag);
        archive("period", timer.period);
        archive("firings_left", timer.firings_left);
        archive("paused", paused);
        if (timer.firings_left != forever) archive("left", left);
    });
}

void register_timer_saving(Engine& engine) {
    register_state<TimerSystem>(engine, "strata.Timers");
}

}  // namespace detail

using namespace detail;

void Timer::fields(Archive& archive) {
    RecordName name{layout_, serial_};
    handle_fields<TimerSystem>(archive, name, "a timer");
    layout_ = name.layout;
    serial_ = name.serial;
}

Timer::operator bool() const {
    return TimerSystem::find(*this) != nullptr;
}

Timer Timer::then_destroy() const {
    const ApiCall call;
    if (TimerRecord* const timer = TimerSystem::find(*this)) {
        check_can_destroy("timer", timer->owner, timer->firings_left == forever);
        timer->destroys = true;
    }
    return *this;
}

Subscription Timer::then(std::function<void()> fn, CallbackOptions options) const {
    const ApiCall call;
    TimerRecord* timer = TimerSystem::find(*this);
    if (timer == nullptr) return {};
    timer->followed = true;
    return TimerSystem::of(home_of(*timer, layout_)).on_complete.add(timer->run(), std::move(fn), options);
}

void Timer::cancel() const {
    if (TimerRecord* const timer = TimerSystem::find(*this))
        TimerSystem::of(home_of(*timer, layout_)).cancel(*timer);
}

bool Timer::paused() const {
    const TimerRecord* timer = TimerSystem::find(*this);
    return timer != nullptr && timer->paused_at && !timer->asleep;
}

void Timer::set_paused(bool paused) const {
    if (TimerRecord* const timer = TimerSystem::find(*this))
        set_record_paused(TimerSystem::of(home_of(*timer, layout_)), *timer, paused,
                          time_of(home_of(*timer, layout_), timer->unscaled));
}

double Timer::time_left() const {
    const TimerRecord* timer = TimerSystem::find(*this);
    if (timer == nullptr) return 0;
    return std::max(0.0, timer->due() -
                             timer->paused_at.value_or(time_of(home_of(*timer, layout_), timer->unscaled)));
}

double Timer::duration() const {
    const TimerRecord* timer = TimerSystem::find(*this);
    return timer == nullptr ? 0 : timer->period;
}

Timer start_timer(const Owner& owner, double seconds, std::string_view tag) {
    return start_timer(owner, seconds, TimerOptions{.tag = std::string(tag)});
}

Timer start_timer(const Owner& owner, double seconds, const TimerOptions& options) {
    const ApiCall call;
    not_negative(seconds, "a timer's duration");
    return TimerSystem::of(home_of(owner)).start(owner.instance, seconds, options.tag, 1, options.unscaled);
}

Timer repeat_timer(const Owner& owner, double period, std::string_view tag, int times) {
    return repeat_timer(owner, period, TimerOptions{.tag = std::string(tag)}, times);
}

Timer repeat_timer(const Owner& owner, double period, const TimerOptions& options, int times) {
    const ApiCall call;
    positive(period, "a timer's period");
    checked_repeats(times, "a timer's number of times");
    return TimerSystem::of(home_of(owner))
        .start(owner.instance, period, options.tag, times, options.unscaled);
}

Timer find_timer(const Owner& owner, std::string_view tag) {
    const ApiCall call;
    return TimerSystem::of(home_of(owner)).find(owner.instance, tag);
}

void cancel_timers(const Owner& owner) {
    const ApiCall call;
    TimerSystem::of(home_of(owner)).cancel_all(owner.instance);
}

Subscription on_timer(const Owner& owner, std::string_view tag, std::function<void()> fn) {
    const ApiCall call;
    return TimerSystem::of(home_of(owner))
        .fired.subscribe(owner.instance, tag, ignoring_source(std::move(fn)));
}

Subscription on_timer(Layout layout, const Filter& filter, std::string_view tag,
                      std::function<void(Instance)> fn) {
    const ApiCall call;
    return TimerSystem::of(layout).fired.subscribe(filter, tag, std::move(fn));
}

}  // namespace strata
