// The order of a layout's callbacks, with their makers known by name. See SubscriptionOrder.
#include "saving/serializer.hpp"

namespace strata::detail {
namespace {

struct MakerNames {
    explicit MakerNames(Archive& archive) {
        const auto& registry = archive.engine().state<SaveRegistry>();
        for (const auto& [name, saver] : registry.components) by_type.emplace(saver.type->number, name);
        for (const auto& [name, saver] : registry.states) by_type.emplace(saver.type, name);
        for (const auto& [name, unsaved] : registry.unsaved) by_type.emplace(unsaved.type, name);
        for (const auto& [type, name] : by_type) by_name.emplace(name, type);
    }

    std::map<std::uint32_t, std::string_view> by_type{{StateBag::by_game, ""},
                                                      {StateBag::by_engine, "strata."}};
    std::map<std::string_view, std::uint32_t> by_name;
};

}  // namespace

void serialize_maker(Serializer& serializer, std::optional<std::uint32_t>& maker) {
    const auto& names = serializer.archive.state<MakerNames>();
    if (serializer.archive.loading()) {
        if (!serializer.reader->field("maker")) return;
        if (const auto known = names.by_name.find(serializer.reader->text()); known != names.by_name.end())
            maker = known->second;
    } else if (maker && names.by_type.contains(*maker)) {
        std::string_view name = names.by_type.at(*maker);
        serializer.name("maker", name);
    }
}

void serialize_subscription_order(Serializer& serializer) {
    Archive& archive = serializer.archive;
    LayoutState& layout = *serializer.layout_state;
    std::vector<SubscriptionOrder::Run> runs;
    if (!archive.loading()) runs = layout.subscriptions.describe(layout.system_keys());
    archive.records("subscriptions", runs.size(), [&](std::size_t index) {
        SubscriptionOrder::Run run = archive.loading() ? SubscriptionOrder::Run() : runs[index];
        std::optional<std::uint32_t> maker;
        if (!archive.loading()) maker = run.key.maker;
        serialize_maker(serializer, maker);
        archive("topic", run.key.topic);
        archive("count", run.count, 1);
        if (archive.loading() && maker) runs.push_back({{*maker, run.key.topic}, run.count});
    });
    if (archive.loading()) layout.subscriptions.expect(std::move(runs));
}

}  // namespace strata::detail
