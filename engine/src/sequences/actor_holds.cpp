#include "sequences/actor_holds.hpp"

#include <strata/platformer.hpp>
#include <strata/saving.hpp>
#include <strata/sleep.hpp>
#include <strata/top_down.hpp>

namespace strata::detail {
namespace {

// A component of the actors that are held.
struct HeldActor {
    void fields(Archive& archive) {
        archive("awake", awake, 0);
        archive("input", input, 0);
        archive("lent_keep_awake", lent_keep_awake, false);
        archive("top_down_read", top_down_read, false);
        archive("platformer_read", platformer_read, false);
        if (archive.loading() && awake == 0 && input == 0) archive.refuse("an actor is held by nothing");
    }

    std::uint32_t awake = 0, input = 0;  // how many holds of each kind
    // What is to be undone.
    bool lent_keep_awake = false, top_down_read = false, platformer_read = false;
};

template <class Body> void stop_reading(Instance actor, bool& did_read) {
    if (auto* const body = actor.find<Body>()) did_read = std::exchange(body->read_input, false) || did_read;
}

template <class Body> void read_again(Instance actor, bool& did_read) {
    if (std::exchange(did_read, false) && actor.has<Body>()) actor.get<Body>().read_input = true;
}

}  // namespace

void ActorHold::fields(Archive& archive) {
    archive("actor", actor);
    archive("kind", kind);
}

void take_hold(const ActorHold& hold) {
    const Instance actor = hold.actor;
    HeldActor& held = actor.has<HeldActor>() ? actor.get<HeldActor>() : actor.add<HeldActor>();
    if (hold.kind == ActorHold::Kind::input) {
        ++held.input;
        stop_reading<TopDown>(actor, held.top_down_read);
        stop_reading<Platformer>(actor, held.platformer_read);
        return;
    }
    ++held.awake;
    if (actor.has<KeepAwake>()) return;
    held.lent_keep_awake = true;
    actor.add<KeepAwake>();
}

void release_hold(const ActorHold& hold) {
    const Instance actor = hold.actor;
    HeldActor* const held = actor ? actor.find<HeldActor>() : nullptr;
    if (held == nullptr) return;
    std::uint32_t& count = hold.kind == ActorHold::Kind::input ? held->input : held->awake;
    if (count == 0) return;  // it was let go of as it was carried
    --count;
    if (held->input == 0) {
        read_again<TopDown>(actor, held->top_down_read);
        read_again<Platformer>(actor, held->platformer_read);
    }
    const bool may_sleep = held->awake == 0 && std::exchange(held->lent_keep_awake, false);
    if (held->input == 0 && held->awake == 0) actor.remove<HeldActor>();
    if (may_sleep) actor.remove<KeepAwake>();
}

bool is_held(Instance actor) {
    return actor.has<HeldActor>();
}

void release_every_hold(Instance actor) {
    while (const auto* const held = actor.find<const HeldActor>())
        release_hold({actor, held->input > 0 ? ActorHold::Kind::input : ActorHold::Kind::awake});
}

void register_hold_saving(Engine& engine) {
    register_component<HeldActor>(engine, "strata.HeldActor");
}

}  // namespace strata::detail
