#include "streams/travelling_listeners.hpp"

#include "api/subscriber_table.hpp"

namespace strata::detail {
namespace {

// Calls fn(listener, identity), in no order, for each instance that a listener ends with.
template <class Fn> void each_listener_and_owner(EngineState& engine, const Fn& fn) {
    for (const auto& entry : engine.listeners().by_id) {
        Listener& listener = *entry.second;
        listener.each_owner([&](InstanceKey owner) { fn(listener, owner); });
    }
}

}  // namespace

Party party_of(std::span<const Instance> instances) {
    Party party;
    for (const Instance instance : instances) party.insert(Access::identity(instance).key);
    return party;
}

void carry_listeners(LayoutState& from, LayoutState& to, std::span<const Instance> carried) {
    const Party party = party_of(carried);
    each_listener_and_owner(from.engine_state, [&](Listener& listener, InstanceKey owner) {
        if (party.contains(owner) && party.contains(listener.made_in.subject)) listener.cancel();
    });

    const auto note_move = [&](const Listener& listener) {
        from.subscriptions.move_to(to.subscriptions, listener);
    };
    const auto is_carried = [&](Instance source) { return party.contains(Access::identity(source).key); };
    for (const auto& [kind, table] : from.subscriber_tables) {
        for (std::shared_ptr<Subscriber>& subscriber : table->take(is_carried)) {
            std::shared_ptr<SubscriberTable>& its_like = to.subscriber_tables[kind];
            if (!its_like) its_like = std::make_shared<SubscriberTable>();
            note_move(*subscriber);
            its_like->add(std::move(subscriber));
        }
    }
    for (const Instance instance : carried)
        from.events.death_listeners().hand_over(Access::identity(instance).key, to.events.death_listeners(),
                                                note_move);
}

Party set_listeners_aside(EngineState& engine, const Party& kept, const Party& dropped) {
    using OfPart = HookContext::OfPart;
    const auto has_left = [&](InstanceKey identity) {
        return kept.contains(identity) || dropped.contains(identity);
    };
    each_listener_and_owner(engine, [&](Listener& listener, InstanceKey owner) {
        const auto [subject, of_part] = listener.made_in;
        if (has_left(owner) && (has_left(subject) || of_part == OfPart::placed ||
                                (of_part == OfPart::making && dropped.contains(owner))))
            listener.cancel();
    });
    Party awaited;
    each_listener_and_owner(engine, [&](const Listener& listener, InstanceKey owner) {
        if (dropped.contains(owner) && !listener.is_cancelled()) awaited.insert(owner);
    });
    return awaited;
}

void end_listeners(EngineState& engine, const Party& forgotten) {
    each_listener_and_owner(engine, [&](Listener& listener, InstanceKey owner) {
        if (forgotten.contains(owner)) listener.cancel();
    });
}

}  // namespace strata::detail
