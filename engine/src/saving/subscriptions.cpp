// The order of a layout's callbacks, with their makers known by name. See SubscriptionOrder.
#include "saving/serializer.hpp"

namespace strata::detail {

void serialize_subscription_order(Serializer& serializer) {
    Archive& archive = serializer.archive;
    LayoutState& layout = *serializer.layout_state;
    const SaveRegistry& registry = serializer.registry();
    std::map<std::uint32_t, std::string_view> names{{StateBag::by_game, ""},
                                                    {StateBag::by_engine, "strata."}};
    for (const auto& [name, saver] : registry.components) names.emplace(saver.type->number, name);
    for (const auto& [name, saver] : registry.states) names.emplace(saver.type, name);
    for (const auto& [name, unsaved] : registry.unsaved) names.emplace(unsaved.type, name);

    std::vector<SubscriptionOrder::Run> runs;
    if (!archive.loading()) runs = layout.subscriptions.describe(layout.system_keys());
    std::erase_if(runs, [&](const SubscriptionOrder::Run& run) { return !names.contains(run.key.maker); });
    archive.records("subscriptions", runs.size(), [&](std::size_t index) {
        SubscriptionOrder::Run run = archive.loading() ? SubscriptionOrder::Run() : runs[index];
        std::string_view maker = archive.loading() ? "" : names.at(run.key.maker);
        serializer.name("maker", maker);
        archive("topic", run.key.topic);
        archive("count", run.count, 1);
        if (!archive.loading()) return;
        const auto known =
            std::ranges::find_if(names, [&](const auto& entry) { return entry.second == maker; });
        if (known != names.end()) runs.push_back({{known->first, run.key.topic}, run.count});
    });
    if (archive.loading()) layout.subscriptions.expect(std::move(runs));
}

}  // namespace strata::detail
