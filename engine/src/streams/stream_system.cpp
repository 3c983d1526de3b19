#include "streams/stream_system.hpp"

#include "api/departure.hpp"
#include "api/find_state.hpp"
#include "api/sleep_system.hpp"
#include "api/tick_hooks.hpp"
#include "base/background.hpp"
#include "base/scope_guard.hpp"
#include "base/scratch.hpp"
#include "replay/builtin_saving.hpp"
#include "runtime/tick_order.hpp"
#include "streams/travelling_listeners.hpp"

#include <strata/solid.hpp>

namespace strata::detail {
namespace {

constexpr std::size_t no_budget = std::numeric_limits<std::size_t>::max();
// What it takes to open a part that has been read, counted in instances.
constexpr std::size_t cost_of_opening = 64;

constexpr const char* barrier_type = "stream.barrier";

// The hero never sleeps at the frontier, and would walk into a broken part and fall.
void wall_off(PlacedPart& part) {
    const Layout layout = part.part.layout;
    const std::vector<Layer> layers = layout.layers();
    const auto layer = std::ranges::find_if(
        layers, [](Layer each) { return each.has_world_coordinates() && each.collides(); });
    if (layer == layers.end()) return;
    const Rect bounds = part.part.bounds;
    part.guests.push_back(
        layer->spawn(layout.engine().type(barrier_type), bounds.center(), {.size = bounds.size()}));
}

}  // namespace

StreamDefinitions::StreamDefinitions(Engine& engine) {
    engine.define({.name = barrier_type, .components = {Solid{}, Resident{.sleeps = false}}});
    register_builtin_saving(engine);
    register_builtin(engine, [&] {
        register_component<Streamed>(engine, "strata.Streamed");
        register_state<StreamSystem>(engine, "strata.Stream");
    });
    // Ahead of the game's own callbacks, which may take a snapshot.
    hook_ticks(engine, [&engine](TickMoment moment) {
        if (moment != TickMoment::deferred || !engine.current()) return;
        if (auto* const system = find_state<StreamSystem>(engine.current())) system->catch_up();
    });
}

std::shared_ptr<const StreamDefinition> StreamDefinitions::get(std::string_view name) const {
    const auto found = by_name.find(name);
    if (found == by_name.end()) fail(ErrorCode::not_found, "no stream is defined as " + in_quotes(name));
    return found->second;
}

void Streamed::install(Layout layout) {
    Access::layout_state(layout).restacked = [](Instance instance) {
        if (auto* const streamed = instance.find<Streamed>()) ++streamed->restackings;
    };
    layout.on_added<Streamed>([layout](Instance instance, const Streamed& loaded) {
        auto* const system = find_state<StreamSystem>(layout);
        if (!loaded.has_entered || system == nullptr || !instance.alive()) return;
        if (const auto& on_enter = system->land().definition->options.on_enter) on_enter(instance);
    });
}

StreamSystem::StreamSystem(Layout layout) : land_{Access::layout_state(layout)} {
    SleepSystem::of(layout);
    layout.on_tick([this](double) { begin_tick(); }, Phase::early, tick_order::streams);
    layout.on_tick([this](double) { end_tick(); }, Phase::late, tick_order::late_streams);
}

void StreamSystem::begin_tick() {
    const auto busy = set_for_scope(is_busy_, true);
    PostponedError error;
    survey_.update(land_);
    read_ahead();
    place_parts(Urgency::needed, static_cast<std::size_t>(land_.definition->options.budget), error);
    frontier_.update();
    error.rethrow();
}

// The cameras may have jumped, and a frame comes before the next tick.
void StreamSystem::end_tick() {
    const auto busy = set_for_scope(is_busy_, true);
    PostponedError error;
    survey_.update(land_);
    place_parts(Urgency::needed, 0, error);
    // Only now, since what they had brought must be freed before it is made again.
    std::erase_if(land_.placed, [this](const std::unique_ptr<PlacedPart>& part) {
        if (part->stage != PlacedPart::Stage::withdrawn) return false;
        if (part->id) land_.by_id.erase(*part->id);
        return true;
    });
    remove_a_far_part(error);
    error.rethrow();
}

void StreamSystem::fill(Urgency urgency) {
    if (is_busy_) return;
    const EngineState::Busy callbacks(land_.layout.engine_state);  // first, since its end may free this
    const auto busy = set_for_scope(is_busy_, true);
    PostponedError error;
    survey_.update(land_);
    read_ahead();
    place_parts(urgency, 0, error);
    error.rethrow();
}

double StreamSystem::progress() {
    Survey survey = survey_;  // a hook may ask while the wishes are gone through
    survey.update(land_);
    std::vector<Wish> wishes(survey.wishes().begin(), survey.wishes().end());
    std::erase_if(wishes, [](const Wish& wish) { return wish.urgency > Urgency::wanted; });
    const auto settled = std::ranges::count_if(wishes, [this](const Wish& wish) {
        const PlacedPart* const part = land_.find(wish.id);
        return part != nullptr && part->stage >= PlacedPart::Stage::whole &&
               part->stage != PlacedPart::Stage::withdrawn;
    });
    return wishes.empty() ? 1 : static_cast<double>(settled) / static_cast<double>(wishes.size());
}

void StreamSystem::read_ahead() {
    Engine& engine = land_.layout.engine_state.owner();
    std::size_t still_near = 0;
    for (const Wish& wish : survey_.wishes()) {
        if (wish.urgency <= Urgency::ahead && land_.find(wish.id) == nullptr && !readings_.contains(wish.id))
            readings_[wish.id] = land_.definition->source->read(engine, wish.id, land_.seed);
        still_near += readings_.count(wish.id);
    }
    if (still_near < readings_.size()) {
        std::erase_if(readings_, [this](const auto& reading) {
            return std::ranges::count(survey_.wishes(), reading.first, &Wish::id) == 0;
        });
    }
    engine.state<Background>().take_turn();
}

// It stops at an error, so that the next one is not lost behind it.
void StreamSystem::place_parts(Urgency at_once, std::size_t budget, PostponedError& error) {
    Scratch<std::pair<PartId, bool>> due;
    for (const Wish& wish : survey_.wishes()) {
        if (wish.urgency <= at_once) due.emplace_back(wish.id, true);
    }
    // Those that have been begun are finished first, even if they are far by now. Only a whole part can
    // leave.
    for (const std::unique_ptr<PlacedPart>& part : land_.placed) {
        if (part->id && part->stage < PlacedPart::Stage::whole) due.emplace_back(*part->id, false);
    }
    for (const Wish& wish : survey_.wishes()) {
        if (wish.urgency > at_once && wish.urgency <= Urgency::wanted) due.emplace_back(wish.id, false);
    }
    for (const auto& [id, is_urgent] : due) {
        if (error.has_happened() || (!is_urgent && budget == 0)) return;
        budget -= std::min(budget, advance(id, is_urgent ? no_budget : budget, error));
    }
}

PlacedPart& StreamSystem::begin_part(PartId id) {
    const PartSource& source = *land_.definition->source;
    auto part = std::make_unique<PlacedPart>();
    part->part = {Access::part<Layout>(land_.layout), source.name_of(id), source.bounds_of(id)};
    part->id = id;
    land_.by_id[id] = part.get();
    return *land_.placed.emplace_back(std::move(part));
}

std::size_t StreamSystem::advance(PartId id, std::size_t budget, PostponedError& error) {
    PlacedPart* part = land_.find(id);
    if (part != nullptr && part->stage >= PlacedPart::Stage::whole) return 0;
    std::size_t cost = part == nullptr ? cost_of_opening : 0;
    if (part == nullptr) part = &begin_part(id);
    try {
        const auto under_way = set_for_scope(advancing_, part);
        if (part->stage == PlacedPart::Stage::making && !part->plan) open(*part, id);
        cost += advance_part(land_, *part, budget, error);
    } catch (const Error& cause) {
        report_failure(*part, cause, error);
    } catch (const std::exception& cause) {
        report_failure(*part, Error(ErrorCode::invalid_argument, cause.what()), error);
    }
    if (part->stage != PlacedPart::Stage::whole) return cost;
    frontier_.note_change(part->part.bounds);
    const auto placed =
        set_for_scope(land_.layout.engine_state.listeners().hooks.of_part, HookContext::OfPart::placed);
    if (const auto& on_placed = land_.definition->options.on_placed)
        error.run([&] { on_placed(part->part); });
    return cost;
}

void StreamSystem::open(PlacedPart& part, PartId id) {
    Engine& engine = land_.layout.engine_state.owner();
    const auto begun = readings_.extract(id);
    const std::unique_ptr<PartReading> reading =
        begun ? std::move(begun.mapped()) : land_.definition->source->read(engine, id, land_.seed);
    part.plan = reading->finish(engine);
}

// It is tried again when it has been far and comes near.
void StreamSystem::report_failure(PlacedPart& part, const Error& cause, PostponedError& error) {
    give_up_part(part);
    error.run([&] { wall_off(part); });
    error.run([&] {
        try {
            fail(cause.code(), "part " + in_quotes(part.part.name) + " of stream " +
                                   in_quotes(land_.definition->name) +
                                   " cannot be placed: " + cause_of(cause));
        } catch (const Error& named) {
            if (!land_.definition->options.on_error) throw;
            land_.definition->options.on_error(part.part, named);
        }
    });
}

// One in a tick, so that a jump across the world does not spoil a frame twice.
void StreamSystem::remove_a_far_part(PostponedError& error) {
    for (const std::unique_ptr<PlacedPart>& part : land_.placed) part->is_near = false;
    for (const Wish& wish : survey_.wishes()) {
        PlacedPart* const part = wish.urgency <= Urgency::kept ? land_.find(wish.id) : nullptr;
        if (part != nullptr) part->is_near = true;
    }
    const auto far = std::ranges::find_if(land_.placed, [](const std::unique_ptr<PlacedPart>& part) {
        return !part->is_near && part->stage >= PlacedPart::Stage::whole;
    });
    if (far == land_.placed.end()) return;
    PlacedPart& part = **far;
    if (part.stage == PlacedPart::Stage::whole) {
        if (const auto& on_leaving = land_.definition->options.on_leaving)
            error.run([&] { on_leaving(part.part); });
        remove_part(land_, part, error);
        frontier_.note_change(part.part.bounds);
    } else {
        remove_quietly(part.part.layout, part.guests);
    }
    if (part.id) land_.by_id.erase(*part.id);
    land_.placed.erase(far);
}

void StreamSystem::forget_changes(const std::string& name) {
    PlacedPart* const part = land_.find_named(name);
    if (part != nullptr && (part->stage == PlacedPart::Stage::whole || part == advancing_))
        fail(ErrorCode::invalid_argument,
             "part " + in_quotes(name) + " is placed; call this once it has left");
    if (land_.kept.find(name) == nullptr && !land_.definition->source->find(name))
        fail(ErrorCode::not_found, "the stream has no part " + in_quotes(name));
    std::vector<Instance> guests;
    if (part != nullptr && part->stage < PlacedPart::Stage::whole) {
        guests = part->guests;
        withdraw_part(land_, *part);
    }
    end_listeners(land_.layout.engine_state, party_of(land_.kept.forget(name, std::move(guests))));
}

void StreamSystem::fields(Archive& archive) {
    std::string name = archive.loading() ? std::string() : land_.definition->name;
    archive("name", name);
    if (archive.loading()) land_.definition = archive.engine().state<StreamDefinitions>().get(name);
    archive("seed", land_.seed);
    archive.records("placed", land_.placed.size(), [&](std::size_t index) {
        if (archive.loading()) land_.placed.push_back(std::make_unique<PlacedPart>());
        PlacedPart& part = *land_.placed[index];
        archive.include(part);
        if (!archive.loading()) return;
        part.id = land_.definition->source->find(part.part.name);
        if (part.id && !land_.by_id.emplace(*part.id, &part).second) archive.refuse("a part is placed twice");
        if (!part.id && part.stage < PlacedPart::Stage::whole) give_up_part(part);
    });
    land_.kept.fields(archive);
}

}  // namespace strata::detail
