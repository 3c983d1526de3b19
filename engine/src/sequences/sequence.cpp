// A layout's running sequences, and the calls that reach them.
#include "api/find_state.hpp"
#include "api/tick_hooks.hpp"
#include "api/undo.hpp"
#include "base/event_field.hpp"
#include "base/scope_guard.hpp"
#include "runtime/tick_order.hpp"
#include "sequences/actors.hpp"
#include "sequences/saving.hpp"
#include "sequences/sequence_run.hpp"

#include <strata/event.hpp>
#include <strata/saving.hpp>

#include <set>

namespace strata {
namespace detail {

// A run is awake, or in the due queue, or in neither while it is paused or waits for a signal. A turn does
// nothing to a run that has nothing due, so who is awake decides no result and is not saved.
class SequenceSystem {
public:
    explicit SequenceSystem(Layout layout) : ended(layout), layout_(layout) {
        layout.on_tick([this](double) { tick(); }, Phase::late, tick_order::sequences);
    }

    static SequenceRun* find(const Sequence& sequence) {
        auto* const system = sequence.layout_ ? find_state<SequenceSystem>(sequence.layout_) : nullptr;
        if (system == nullptr) return nullptr;
        const auto found = system->runs_.find(sequence.serial_);
        return found != system->runs_.end() && !found->second.is_cancelled() ? &found->second : nullptr;
    }
    Sequence find(std::string_view name) const {
        for (const auto& [serial, run] : runs_) {
            if (!run.is_cancelled() && (name.empty() || run.name() == name)) return handle(serial);
        }
        return {};
    }

    Sequence start(std::string_view name, Cast cast) {
        constexpr int max_nested_starts = 100;
        if (nesting_ >= max_nested_starts)
            fail(ErrorCode::limit_exceeded, "sequences start each other over 100 deep, with no wait between");
        const Sequence sequence = cancelled_on_failure(layout_, handle(++last_serial_));
        add(sequence.serial_).begin(name, std::move(cast));
        drive(sequence.serial_, true);
        return sequence;
    }

    template <class Request> static void ask(const Sequence& sequence, const Request& request) {
        SequenceRun* const run = find(sequence);
        if (run == nullptr) return;
        request(*run);
        sequence.layout_.state<SequenceSystem>().drive(sequence.serial_, false);
    }

    template <class Fn> static void each_run(Layout layout, const Fn& fn) {
        auto* const system = find_state<SequenceSystem>(layout);
        if (system == nullptr) return;
        for (auto& [serial, run] : system->runs_) fn(system->handle(serial), run);
    }

    void send(std::string_view signal) {
        for (auto& [serial, run] : runs_) {
            if (run.hear(signal)) awake_.insert(serial);
        }
    }

    void fields(Archive& archive) {
        if (archive.loading()) {  // the save has whatever a component's `install` has just started again
            for (auto& [serial, run] : runs_) {
                run.release_camera(false);
                due_queue_.remove(run.ticket);
            }
            runs_.clear();
            awake_.clear();
        }
        archive("last_serial", last_serial_, 0);
        event_field(archive, "ended", ended);
        if (runs_.empty() && !archive.loading()) return;
        auto next = runs_.begin();
        archive.records("running", runs_.size(), [&](std::size_t) {
            std::uint64_t serial = archive.loading() ? 0 : next->first;
            archive("serial", serial);
            if (!archive.loading()) return (next++)->second.fields(archive);
            if (serial == 0 || serial > last_serial_ || runs_.contains(serial))
                archive.refuse("a sequence's number is out of range");
            add(serial).fields(archive);
            awake_.insert(serial);
        });
    }

    Event<SequenceEnd> ended;

private:
    Sequence handle(std::uint64_t serial) const {
        Sequence sequence;
        sequence.layout_ = layout_;
        sequence.serial_ = serial;
        return sequence;
    }
    SequenceRun& add(std::uint64_t serial) {
        return runs_.try_emplace(serial, layout_, handle(serial)).first->second;
    }

    // Oldest first. One that an older one signals has its turn in the same tick.
    void tick() {
        while (const std::optional<DueQueue::Item> due = due_queue_.first_due(layout_.time())) {
            due_queue_.remove(runs_.at(due->serial).ticket);
            awake_.insert(due->serial);
        }
        for (auto next = awake_.begin(); next != awake_.end();) {
            const std::uint64_t serial = *next;
            drive(serial, true);
            next = awake_.upper_bound(serial);
        }
        ended.deliver();
    }

    // A step may remove the layout, so this system may be gone when it returns.
    void drive(std::uint64_t serial, bool goes_on) {
        SequenceRun& run = runs_.at(serial);
        if (run.is_driven()) return;
        run_callbacks(layout_.engine(), [&] {
            const auto nested = set_for_scope(nesting_, nesting_ + 1);
            PostponedError errors;
            errors.run([&] { run.drive(goes_on); });
            file(serial, run);
            errors.rethrow();
        });
    }

    void file(std::uint64_t serial, SequenceRun& run) {
        due_queue_.remove(run.ticket);
        const std::optional<double> turn = run.outcome() ? std::nullopt : run.next_turn();
        if (turn && reached(*turn, layout_.time())) {
            awake_.insert(serial);
            return;
        }
        awake_.erase(serial);
        if (turn) run.ticket = due_queue_.add(*turn, {serial, {}});
        if (const std::optional<SequenceOutcome> outcome = run.outcome()) {
            ended.post({}, run.name(), {run.name(), *outcome, run.cast(), handle(serial)});
            runs_.erase(serial);
        }
    }

    Layout layout_;
    std::map<std::uint64_t, SequenceRun> runs_;  // by serial
    std::set<std::uint64_t> awake_;
    DueQueue due_queue_;
    std::uint64_t last_serial_ = 0;
    int nesting_ = 0;
};

void each_actor(Layout layout, FunctionRef<void(Instance)> fn) {
    SequenceSystem::each_run(layout, [&](const Sequence&, SequenceRun& run) {
        for (const auto& [role, actor] : run.cast()) fn(actor);
    });
}

void cancel_sequences_steering(Layout layout, Instance actor) {
    std::vector<Sequence> steering;
    SequenceSystem::each_run(layout, [&](const Sequence& sequence, SequenceRun& run) {
        if (run.is_steering(actor)) steering.push_back(sequence);
    });
    for (const Sequence& sequence : steering) sequence.cancel();
}

void register_sequence_saving(Engine& engine) {
    register_state<SequenceSystem>(engine, "strata.Sequences");
    register_hold_saving(engine);
}

}  // namespace detail

using namespace detail;

void Sequence::fields(Archive& archive) {
    archive("layout", layout_);
    archive("serial", serial_);
}

Sequence::operator bool() const {
    return SequenceSystem::find(*this) != nullptr;
}

void Sequence::skip() const {
    SequenceSystem::ask(*this, [](SequenceRun& run) { run.request_skip(); });
}

void Sequence::cancel() const {
    SequenceSystem::ask(*this, [](SequenceRun& run) { run.request_cancel(); });
}

bool Sequence::paused() const {
    const SequenceRun* const run = SequenceSystem::find(*this);
    return run != nullptr && run->paused();
}

void Sequence::set_paused(bool paused) const {
    SequenceSystem::ask(*this, [paused](SequenceRun& run) { run.set_paused(paused); });
}

Instance Sequence::actor(std::string_view role) const {
    const SequenceRun* const run = SequenceSystem::find(*this);
    return run != nullptr && run->cast().contains(role) ? run->cast().find(role)->second : Instance();
}

void SequenceEnd::fields(Archive& archive) {
    archive("name", name);
    archive("outcome", outcome);
    archive("cast", cast);
    archive("sequence", sequence);
    known(outcome, SequenceOutcome::failed, "a sequence's outcome");
}

void define_sequence(Engine& engine, std::string_view name, std::vector<SequenceStep> steps) {
    const ApiCall call;
    engine.state<SequenceLibrary>().define(name, steps::in_order(std::move(steps)));
}

Sequence start_sequence(Layout layout, std::string_view name, Cast cast) {
    const ApiCall call;
    layout.engine().state<SequenceLibrary>().check(name, cast);
    for (const auto& [role, actor] : cast) check_actor(layout, role, actor);
    return layout.state<SequenceSystem>().start(name, std::move(cast));
}

Sequence find_sequence(Layout layout, std::string_view name) {
    const ApiCall call;
    const auto* const system = find_state<SequenceSystem>(layout);
    return system != nullptr ? system->find(name) : Sequence();
}

void send_signal(Layout layout, std::string_view signal) {
    const ApiCall call;
    checked_name(signal, "a signal");
    if (auto* const system = find_state<SequenceSystem>(layout)) system->send(signal);
}

Subscription on_sequence_ended(Layout layout, std::string_view name,
                               std::function<void(const SequenceEnd&)> fn) {
    const ApiCall call;
    if (!name.empty()) layout.engine().state<SequenceLibrary>().root(name);
    return layout.state<SequenceSystem>().ended.subscribe(Instance(), name, ignoring_source(std::move(fn)));
}

}  // namespace strata
