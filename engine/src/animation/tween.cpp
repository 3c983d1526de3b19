#include "animation/completion_callbacks.hpp"
#include "animation/destroy_queue.hpp"
#include "animation/instance_records.hpp"
#include "animation/owed_callbacks.hpp"
#include "animation/record_pausing.hpp"
#include "animation/record_queues.hpp"
#include "animation/record_table_saving.hpp"
#include "animation/tween_record.hpp"
#include "api/departure.hpp"
#include "api/find_state.hpp"
#include "api/sleep_hooks.hpp"
#include "api/undo.hpp"
#include "base/fail.hpp"
#include "runtime/tick_order.hpp"

#include <strata/filter.hpp>
#include <strata/saving.hpp>

namespace strata {
namespace detail {

// A tween is among the moving, or in the due queue while it waits, or in neither while it is paused.
class TweenSystem {
public:
    explicit TweenSystem(Layout layout)
        : finished(layout), on_complete(layout), value_callbacks(layout), layout_(layout) {
        layout.on_tick([this](double dt) { move_all(dt == 0); }, Phase::movement, tick_order::tweens);
        layout.on_tick([this](double) { deliver(); }, Phase::movement, tick_order::tween_callbacks);
        on_gone(layout, Filter::all(), [this](Instance owner) { cancel_all(owner); });
        watch_reparenting(layout);
        follow_sleep<TweenSystem>(layout);
    }

    static TweenSystem& of(Layout layout) { return layout.state<TweenSystem>(); }
    static TweenRecord* find(const Tween& tween) {
        const auto [layout, serial] = CarriedRecords<TweenSystem>::follow({tween.layout_, tween.serial_});
        return layout ? of(layout).table_.find(serial) : nullptr;
    }
    Tween find(Instance owner, std::string_view tag) { return handle(table_.find(owner, tag)); }

    Tween start(Instance owner, const std::vector<TweenStep>& steps, const TweenOptions& options) {
        const double now = time_of(layout_, options.unscaled);
        TweenRecord record(layout_, owner, steps, options);
        if (owner != Instance() && !owner.alive()) return {};
        if (TweenRecord* const old = table_.find(owner, options.tag)) cancel(*old);
        TweenRecord& tween = table_.add(std::move(record));
        has_had_unscaled_ |= tween.unscaled;
        if (reached(tween.leg_start, now)) begin_leg(tween);
        waiting_.book(tween, after(now, tween.leg_start));
        if (owner && owner.asleep()) set_asleep(tween, true);
        return cancelled_on_failure(layout_, handle(&tween));
    }

    void cancel(TweenRecord& tween) {
        waiting_.remove(tween);
        on_complete.drop(tween.owner, tween.serial);
        value_callbacks.drop(tween.owner, tween.serial);
        table_.erase(tween);
    }
    // Every round ends where the last does.
    void finish(TweenRecord& tween) {
        do {
            if (!tween.begun) begin_leg(tween);
            tween.apply(1);
        } while (tween.next_leg() && tween.leg % tween.legs_per_round() != 0);
        waiting_.remove(tween);
        complete(tween);
    }
    void cancel_all(Instance owner) {
        table_.each_of(owner, [this](TweenRecord& tween) { cancel(tween); });
    }

    void pause(TweenRecord& tween, double now) {
        if (!tween.paused_at) tween.paused_at = now;
        waiting_.remove(tween);
    }
    void resume(TweenRecord& tween, double now) {
        if (!tween.paused_at) return;
        tween.leg_start += now - *tween.paused_at;
        tween.paused_at.reset();
        if (!tween.listed) waiting_.book(tween, tween.leg_start);
    }
    void set_asleep(TweenRecord& tween, bool asleep) {
        set_record_asleep(*this, tween, asleep,
                          time_reached(layout_, Phase::movement, tick_order::tweens, tween.unscaled));
    }

    void fields(Archive& archive) {
        if (archive.loading()) {  // the save has whatever a component's `install` has just started again
            for (const std::uint64_t serial : table_.living()) cancel(table_.at(serial));
            table_.begin_loading();
            moving_.clear();
        }
        table_fields(archive, table_, [this](TweenRecord& tween) {
            has_had_unscaled_ |= tween.unscaled;
            if (tween.listed) moving_.push_back(tween.serial);
            if (tween.waits()) waiting_.book(tween, tween.booked);
        });
        owed_fields(archive, "with_then", table_, on_complete.ledger());
        owed_fields(archive, "with_on_value", table_, value_callbacks.ledger());
        event_field(archive, "finished", finished);
        destroy_queue_.fields(archive);
        waiting_.hash_clock(archive);
    }
    RecordTable<TweenRecord>& table() { return table_; }
    // One that is paused.
    TweenRecord& take_in(TweenRecord tween) {
        has_had_unscaled_ |= tween.unscaled;
        tween.listed = false;
        return table_.add(std::move(tween));
    }

    Event<> finished;
    CompletionCallbacks<> on_complete;
    CompletionCallbacks<double> value_callbacks;

private:
    Tween handle(const TweenRecord* record) const {
        Tween tween;
        if (record == nullptr) return tween;
        const RecordName name = record->first.value_or(RecordName{layout_, record->serial});
        tween.layout_ = name.layout;
        tween.serial_ = name.serial;
        tween.final_value_ = record->final_value;
        return tween;
    }

    // Everything moves before any callback runs.
    void deliver() {
        value_callbacks.deliver();
        on_complete.deliver();
        finished.deliver();
        destroy_queue_.destroy_all();
    }

    void move_all(bool unscaled_only) {
        report_owed(table_, on_complete.ledger(), "tween", "then");
        report_owed(table_, value_callbacks.ledger(), "tween", "on_value");
        while (const std::optional<DueQueue::Item> due = waiting_.first_due(layout_, unscaled_only)) {
            TweenRecord& tween = table_.at(due->serial);
            waiting_.remove(tween);
            tween.listed = true;
            moving_.push_back(tween.serial);
        }
        if (!std::ranges::is_sorted(moving_)) std::ranges::sort(moving_);
        if (unscaled_only && !has_had_unscaled_) return;
        const double now = layout_.time();
        const double unscaled_now = layout_.unscaled_time();
        std::size_t kept = 0;
        for (const std::uint64_t serial : moving_) {
            TweenRecord* const tween = table_.find(serial);
            if (tween == nullptr) continue;
            const bool stands = unscaled_only && !tween->unscaled;
            if (stands || advance(*tween, tween->unscaled ? unscaled_now : now)) moving_[kept++] = serial;
        }
        moving_.resize(kept);
    }

    // Whether it is still among the moving.
    bool advance(TweenRecord& tween, double now) {
        tween.listed = false;
        if (tween.paused_at) return false;
        const double old_value = tween.value;
        const bool over = run_legs(tween, now);
        if (over) {
            complete(tween);
            return false;
        }
        if (tween.value_followed && tween.value != old_value)
            value_callbacks.post(tween.owner, tween.serial, false, tween.value);
        tween.listed = tween.begun && tween.step_moves();
        if (!tween.listed) waiting_.book(tween, tween.leg_start + (tween.begun ? tween.step().duration : 0));
        return tween.listed;
    }

    void complete(TweenRecord& tween) {
        if (tween.value_followed) value_callbacks.post(tween.owner, tween.serial, true, tween.value);
        on_complete.post(tween.owner, tween.serial, true);
        finished.post(tween.owner, tween.tag);
        if (tween.destroys) destroy_queue_.add(tween.owner);
        table_.erase(tween);
    }

    // Whether the last leg is over.
    bool run_legs(TweenRecord& tween, double now) {
        constexpr std::size_t max_rounds_per_tick = 100;
        for (std::size_t legs = max_rounds_per_tick * tween.legs_per_round(); legs > 0; --legs) {
            if (!reached(tween.leg_start, now)) return false;
            if (!tween.begun) begin_leg(tween);
            const double seconds = tween.step().duration;
            if (!reached(tween.leg_start + seconds, now)) {
                tween.apply((now - tween.leg_start) / seconds);
                return false;
            }
            tween.apply(1);
            if (!tween.next_leg()) return true;
        }
        tween.leg_start = std::max(tween.leg_start, now);
        return false;
    }

    void begin_leg(TweenRecord& tween) {
        tween.begin_leg();
        const TweenPropertySet taken =
            tween.step().properties & tween.properties & ~only(TweenProperty::value);
        if (taken == 0) return;
        table_.each_of(tween.owner, [&](TweenRecord& other) {
            if (other.serial >= tween.serial || other.properties == 0) return;
            constexpr TweenPropertySet position = only(TweenProperty::x) | only(TweenProperty::y);
            if ((taken & position) != 0 && are_askew(other.rebase, tween.rebase))
                other.properties &= ~position;
            other.properties &= ~taken | only(TweenProperty::param);
            for (const TweenTrack& track : tween.step().tracks) {
                if (track.param) other.give_up(*track.param);
            }
            if (other.properties == 0) cancel(other);
        });
    }

    Layout layout_;
    RecordTable<TweenRecord> table_;
    RecordQueues waiting_;
    std::vector<std::uint64_t> moving_;
    bool has_had_unscaled_ = false;  // or a time scale of 0 need not look at those
    DestroyQueue destroy_queue_;
};

void rebase_tweens(Instance instance, const Rebase& change) {
    if (auto* const system = find_state<TweenSystem>(instance.layout()))
        system->table().each_of(instance, [&](TweenRecord& tween) { extend(tween.rebase, change); });
}

CallbackLedger* tween_then_ledger(Layout layout) {
    auto* const system = find_state<TweenSystem>(layout);
    return system != nullptr ? &system->on_complete.ledger() : nullptr;
}

CallbackLedger* tween_value_ledger(Layout layout) {
    auto* const system = find_state<TweenSystem>(layout);
    return system != nullptr ? &system->value_callbacks.ledger() : nullptr;
}

void packed_tween_fields(Archive& archive, std::span<const Instance> owners) {
    packed_fields<TweenSystem, TweenRecord>(archive, "tweens", owners);
}

void deliver_tween_callbacks(Layout layout) {
    auto* const system = find_state<TweenSystem>(layout);
    if (system == nullptr) return;
    system->value_callbacks.deliver();
    system->on_complete.deliver();
}

void pass_tween_callbacks(Archive& archive, ParcelSide side) {
    each_packed<TweenSystem, TweenRecord>(archive, [side](TweenSystem& system, TweenRecord& tween,
                                                          std::size_t place) {
        system.on_complete.pass_through(side, tween.owner, tween.serial, place);
        tween.value_followed = system.value_callbacks.pass_through(side, tween.owner, tween.serial, place);
    });
}

TweenPropertySet compare_tweens(Archive& archive, Instance owner) {
    TweenPropertySet endless = 0;
    auto* const system = find_state<TweenSystem>(owner.layout());
    if (system == nullptr) return endless;
    system->table().each_of(owner, [&](TweenRecord& tween) {
        bool paused = tween.paused_at && !tween.asleep;
        double into_leg = tween.paused_at.value_or(time_of(owner.layout(), tween.unscaled)) - tween.leg_start;
        archive("tween", tween.tag);
        archive("properties", tween.properties);
        archive("times", tween.times);
        archive("paused", paused);
        if (tween.times == forever) {
            endless |= tween.properties;
        } else {
            archive("leg", tween.leg);
            archive("into_leg", into_leg);
        }
    });
    return endless;
}

void register_tween_saving(Engine& engine) {
    register_state<TweenSystem>(engine, "strata.Tweens");
}

}  // namespace detail

using namespace detail;

void Tween::fields(Archive& archive) {
    RecordName name{layout_, serial_};
    handle_fields<TweenSystem>(archive, name, "a tween");
    layout_ = name.layout;
    serial_ = name.serial;
    archive("final_value", final_value_, 0);
}

Tween::operator bool() const {
    return TweenSystem::find(*this) != nullptr;
}

Tween Tween::then_destroy() const {
    const ApiCall call;
    if (TweenRecord* const tween = TweenSystem::find(*this)) {
        check_can_destroy("tween", tween->owner, tween->times == forever);
        tween->destroys = true;
    }
    return *this;
}

Subscription Tween::then(std::function<void()> fn, CallbackOptions options) const {
    const ApiCall call;
    const TweenRecord* tween = TweenSystem::find(*this);
    if (tween == nullptr) return {};
    return TweenSystem::of(home_of(*tween, layout_)).on_complete.add(tween->run(), std::move(fn), options);
}

Subscription Tween::on_value(std::function<void(double)> fn, CallbackOptions options) const {
    const ApiCall call;
    TweenRecord* const tween = TweenSystem::find(*this);
    if (tween == nullptr) return {};
    tween->value_followed = true;
    return TweenSystem::of(home_of(*tween, layout_))
        .value_callbacks.add(tween->run(), std::move(fn), options);
}

void Tween::cancel() const {
    if (TweenRecord* const tween = TweenSystem::find(*this))
        TweenSystem::of(home_of(*tween, layout_)).cancel(*tween);
}

void Tween::finish() const {
    TweenRecord* const tween = TweenSystem::find(*this);
    if (tween == nullptr) return;
    if (tween->times == forever) fail(ErrorCode::invalid_argument, "a tween that repeats forever has no end");
    TweenSystem::of(home_of(*tween, layout_)).finish(*tween);
}

bool Tween::paused() const {
    const TweenRecord* tween = TweenSystem::find(*this);
    return tween != nullptr && tween->paused_at && !tween->asleep;
}

void Tween::set_paused(bool paused) const {
    if (TweenRecord* const tween = TweenSystem::find(*this))
        set_record_paused(TweenSystem::of(home_of(*tween, layout_)), *tween, paused,
                          time_of(home_of(*tween, layout_), tween->unscaled));
}

double Tween::value() const {
    const TweenRecord* tween = TweenSystem::find(*this);
    return tween == nullptr ? final_value_ : tween->value;
}

Tween start_tween(const Owner& owner, const TweenStep& step, const TweenOptions& options) {
    const ApiCall call;
    return start_tween_sequence(owner, {step}, options);
}

Tween start_tween_sequence(const Owner& owner, const std::vector<TweenStep>& steps,
                           const TweenOptions& options) {
    const ApiCall call;
    return TweenSystem::of(home_of(owner)).start(owner.instance, steps, options);
}

Tween find_tween(const Owner& owner, std::string_view tag) {
    const ApiCall call;
    return TweenSystem::of(home_of(owner)).find(owner.instance, tag);
}

void cancel_tweens(const Owner& owner) {
    const ApiCall call;
    TweenSystem::of(home_of(owner)).cancel_all(owner.instance);
}

Subscription on_tween_finished(const Owner& owner, std::string_view tag, std::function<void()> fn) {
    const ApiCall call;
    return TweenSystem::of(home_of(owner))
        .finished.subscribe(owner.instance, tag, ignoring_source(std::move(fn)));
}

Subscription on_tween_finished(Layout layout, const Filter& filter, std::string_view tag,
                               std::function<void(Instance)> fn) {
    const ApiCall call;
    return TweenSystem::of(layout).finished.subscribe(filter, tag, std::move(fn));
}

}  // namespace strata
