// Which pairs each subscription has reported. The subscriptions themselves are code and are not saved, so the
// pairs wait in the loaded layout for the game to subscribe again.
#include "saving/overlaps.hpp"

#include "saving/serializer.hpp"

namespace strata::detail {

namespace {

std::string groups_of(const Stage& stage, const Selector& selector) {
    std::vector<std::string> names;
    for (const GroupId group : cover(selector)) {
        if (!is_component_group(group)) {
            names.push_back(in_quotes(stage.world.catalog().family_name(group)));
            continue;
        }
        const SaveRegistry::Component* entry =
            stage.simulation.owner().state<SaveRegistry>().find(group & ~component_group_bit);
        names.push_back("with " + (entry != nullptr ? in_quotes(entry->first) : "another"));
    }
    std::ranges::sort(names);
    std::string all = is_plain(selector) ? "(" : "some(";
    for (const std::string& name : names) all += name;
    return all + ")";
}

void transfer_pairs(Transfer& transfer, std::string_view field, std::vector<KeyPair>& pairs) {
    const World& world = transfer.world();
    std::erase_if(pairs, [&](KeyPair pair) {
        return !world.instances().exists(pair.a) || !world.instances().exists(pair.b);
    });
    std::vector<std::pair<std::int64_t, std::int64_t>> numbers;
    numbers.reserve(pairs.size());
    for (const KeyPair pair : pairs)
        numbers.emplace_back(transfer.numbers[slot_of(pair.a)], transfer.numbers[slot_of(pair.b)]);
    transfer.archive(field, numbers);
    if (!transfer.archive.loading()) return;
    for (const auto& [a, b] : numbers) {
        if (a == b) transfer.archive.refuse("an instance overlaps itself");
        pairs.push_back(
            {world.body(transfer.slot_of_number(a)).key, world.body(transfer.slot_of_number(b)).key});
    }
}

}  // namespace

std::string signature_of(const Stage& stage, const PairTracker& tracker) {
    return (tracker.event() == PairEvent::collision ? "collision " : "separation ") +
           groups_of(stage, tracker.a()) + " " + groups_of(stage, tracker.b());
}

void transfer_overlaps(Transfer& transfer) {
    Archive& archive = transfer.archive;
    Events& events = transfer.stage->events;
    std::vector<KeyPair> contacts = archive.loading() ? std::vector<KeyPair>() : events.contacts();
    transfer_pairs(transfer, "contacts", contacts);
    std::vector<KeyPair> standing = events.standing_contacts;
    transfer_pairs(transfer, "standing_contacts", standing);

    std::vector<Events::Reported> reported;
    if (!archive.loading()) {
        events.each_tracker([&](const PairTracker& tracker) {
            reported.push_back({signature_of(*transfer.stage, tracker), tracker.reported()});
        });
        reported.insert(reported.end(), events.unclaimed.begin(), events.unclaimed.end());
    }
    archive.records("overlaps", reported.size(), [&](std::size_t index) {
        Events::Reported& each = archive.loading() ? reported.emplace_back() : reported[index];
        archive("subscription", each.signature);
        transfer_pairs(transfer, "pairs", each.pairs);
    });
    if (!archive.loading()) return;
    for (const KeyPair contact : contacts) events.report_contact(contact);
    events.standing_contacts = std::move(standing);
    events.unclaimed.assign(std::make_move_iterator(reported.begin()),
                            std::make_move_iterator(reported.end()));
}

}  // namespace strata::detail
