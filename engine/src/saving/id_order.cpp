#include "saving/id_order.hpp"

namespace strata::detail {
namespace {

// A layout's index, and how many of its instances come next.
using IdRun = std::pair<std::size_t, std::size_t>;

// Each with the handle that it goes by, which is ordered as a stale one is.
void save_migrants(Serializer& serializer) {
    std::vector<std::array<std::int64_t, 3>> migrants;
    for (std::int64_t layout = 0; const SavedLayout& saved : serializer.layouts) {
        for (std::int64_t number = 0; const InstanceKey key : saved.keys) {
            if (const InstanceKey first = saved.state->world.identities.of(key); first != key)
                migrants.push_back({layout, number, serializer.stale_number(first)});
            ++number;
        }
        ++layout;
    }
    serializer.archive("migrants", migrants, {});
}

void load_migrants(Serializer& serializer) {
    std::vector<std::array<std::int64_t, 3>> migrants;
    serializer.archive("migrants", migrants);
    for (const auto& [layout, number, stale] : migrants) {
        if (layout < 0 || layout >= std::ssize(serializer.layouts))
            serializer.archive.refuse("there is no such layout");
        const SavedLayout& saved = serializer.layouts[static_cast<std::size_t>(layout)];
        const InstanceKey key = serializer.key_of_number(saved, number);
        const Instance first = serializer.stale_handle(stale);
        if (Access::is_current(first) || saved.state->world.identities.of(key) != key)
            serializer.archive.refuse("an instance or a handle comes twice");
        saved.state->world.identities.give(key, Access::identity(first));
    }
}

}  // namespace

void save_id_order(Serializer& serializer) {
    save_migrants(serializer);
    std::vector<std::pair<InstanceKey, std::size_t>> all;
    std::vector<IdRun> runs;
    for (std::size_t layout = 0; layout < serializer.layouts.size(); ++layout) {
        for (const InstanceKey key : serializer.layouts[layout].keys) all.emplace_back(key, layout);
    }
    if (!std::ranges::is_sorted(all)) std::ranges::sort(all);
    for (const auto& [key, layout] : all) {
        if (runs.empty() || runs.back().first != layout) runs.emplace_back(layout, 0);
        ++runs.back().second;
    }
    if (serializer.whole_game) serializer.archive("id_order", runs);

    std::vector<std::pair<std::int64_t, std::size_t>> stale;
    for (const auto& [key, number] :
         std::map(serializer.stale_numbers.begin(), serializer.stale_numbers.end()))
        stale.emplace_back(number,
                           std::ranges::lower_bound(all, std::pair(key, std::size_t{0})) - all.begin());
    serializer.archive("stale", stale, {});
}

LoadedIds::LoadedIds(Serializer& serializer)
    : serializer_(serializer), before_(serializer.engine().last_instance_id()) {
    Archive& archive = serializer.archive;
    std::vector<IdRun> runs;
    if (serializer.whole_game) archive("id_order", runs);
    // A layout or an instance takes several bytes, which bounds what a damaged file can ask for.
    const std::size_t most = serializer.reader->size() / 4;
    for (const auto& [layout, length] : runs) {
        if (layout > most || length > most - count_) archive.refuse("it lists more than the save holds");
        if (layout >= ranks_.size()) ranks_.resize(layout + 1);
        for (std::size_t at = 0; at < length; ++at) ranks_[layout].push_back(count_++);
    }
    archive("stale", stale_);
    if (!std::ranges::is_sorted(stale_, {}, &decltype(stale_)::value_type::second))
        archive.refuse("it is out of order");
}

void LoadedIds::prepare(std::size_t layout, std::size_t number) {
    if (serializer_.whole_game && (layout >= ranks_.size() || number >= ranks_[layout].size()))
        serializer_.archive.refuse("an instance has no place in the order of ids");
    const std::size_t rank = serializer_.whole_game ? ranks_[layout][number] : count_++;
    const auto stale_after =
        std::ranges::upper_bound(stale_, rank, {}, &decltype(stale_)::value_type::second);
    serializer_.engine().last_instance_id() =
        before_ + rank + static_cast<std::size_t>(stale_after - stale_.begin());
}

void LoadedIds::finish() {
    for (std::size_t at = 0; at < stale_.size(); ++at)
        serializer_.stale_keys[stale_[at].first] =
            make_key(before_ + std::min(stale_[at].second, count_) + at + 1, 0);
    serializer_.engine().last_instance_id() = before_ + count_ + stale_.size();
    load_migrants(serializer_);
}

}  // namespace strata::detail
