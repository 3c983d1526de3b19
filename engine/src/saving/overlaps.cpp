// Which pairs each subscription has reported. The subscriptions themselves are code and are not saved, so the
// pairs wait in the loaded layout for the game to subscribe again.
#include "saving/serializer.hpp"

namespace strata::detail {

namespace {

std::string groups_of(const LayoutState& layout_state, const Selector& selector) {
    std::vector<std::string> names;
    for (const GroupId group : cover(selector)) {
        if (!is_component_group(group)) {
            names.push_back(in_quotes(layout_state.world.types().family_name(group)));
            continue;
        }
        const SaveRegistry::Component* entry =
            layout_state.engine_state.owner().state<SaveRegistry>().find(group & ~component_group_bit);
        names.push_back("with " + (entry != nullptr ? in_quotes(entry->first) : "another"));
    }
    std::ranges::sort(names);
    std::string all = is_plain(selector) ? "(" : "some(";
    for (const std::string& name : names) all += name;
    return all + ")";
}

void serialize_pairs(Serializer& serializer, std::string_view field, std::vector<KeyPair>& pairs) {
    const World& world = serializer.world();
    std::erase_if(pairs, [&](KeyPair pair) {
        return !world.instances().exists(pair.a) || !world.instances().exists(pair.b);
    });
    std::vector<std::pair<std::int64_t, std::int64_t>> numbers;
    numbers.reserve(pairs.size());
    for (const KeyPair pair : pairs)
        numbers.emplace_back(serializer.here().numbers[slot_of(pair.a)],
                             serializer.here().numbers[slot_of(pair.b)]);
    serializer.archive(field, numbers);
    if (!serializer.archive.loading()) return;
    for (const auto& [a, b] : numbers) {
        if (a == b) serializer.archive.refuse("an instance overlaps itself");
        pairs.push_back(
            {world.data(serializer.slot_of_number(a)).key, world.data(serializer.slot_of_number(b)).key});
    }
}

// What a subscription is known by in another process: its event, and the types, families and components of
// its filters.
std::string signature_of(const LayoutState& layout_state, const PairTracker& tracker) {
    return (tracker.event() == PairEvent::collision ? "collision " : "separation ") +
           groups_of(layout_state, tracker.a()) + " " + groups_of(layout_state, tracker.b());
}

}  // namespace

void serialize_overlaps(Serializer& serializer) {
    Archive& archive = serializer.archive;
    Events& events = serializer.layout_state->events;
    std::vector<KeyPair> contacts = archive.loading() ? std::vector<KeyPair>() : events.contacts();
    serialize_pairs(serializer, "contacts", contacts);
    std::vector<KeyPair> standing = events.standing_contacts;
    serialize_pairs(serializer, "standing_contacts", standing);
    std::vector<KeyPair> held;
    if (!archive.loading()) events.held_contacts.each([&](KeyPair pair) { held.push_back(pair); });
    std::sort(held.begin(), held.end());
    serialize_pairs(serializer, "held_contacts", held);
    std::vector<KeyPair> first = events.first_contacts;
    serialize_pairs(serializer, "first_contacts", first);

    std::vector<Events::Reported> reported;
    if (!archive.loading()) {
        events.each_tracker([&](const PairTracker& tracker, std::uint32_t maker) {
            reported.push_back({signature_of(*serializer.layout_state, tracker), tracker.reported(), maker});
        });
        reported.insert(reported.end(), events.unclaimed.begin(), events.unclaimed.end());
    }
    archive.records("overlaps", reported.size(), [&](std::size_t index) {
        Events::Reported& each = archive.loading() ? reported.emplace_back() : reported[index];
        archive("subscription", each.signature);
        serialize_maker(serializer, each.maker);
        serialize_pairs(serializer, "pairs", each.pairs);
    });
    if (!archive.loading()) return;
    for (const KeyPair contact : contacts) events.report_contact(contact);
    events.standing_contacts = std::move(standing);
    for (const KeyPair pair : held) {
        if (events.held_contacts.other_of(slot_of(pair.a)) != none)
            archive.refuse("an instance holds two contacts");
        events.held_contacts.add(pair);
    }
    events.first_contacts = std::move(first);
    events.signature_of = [&layout = *serializer.layout_state](const PairTracker& tracker) {
        return signature_of(layout, tracker);
    };
    events.unclaimed.assign(std::make_move_iterator(reported.begin()),
                            std::make_move_iterator(reported.end()));
}

}  // namespace strata::detail
