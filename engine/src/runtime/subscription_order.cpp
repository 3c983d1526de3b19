#include "runtime/subscription_order.hpp"

#include "base/digest.hpp"

#include <strata/detail/state_bag.hpp>

#include <deque>
#include <map>

namespace strata::detail {

std::uint32_t topic_of(std::string_view kind, std::string_view tag) {
    Digest digest;
    digest.add(kind);
    digest.add(tag);
    return low_half(digest.value());
}

std::uint32_t topic_of(std::string_view kind, Phase phase, int order) {
    Digest digest;
    digest.add(kind);
    digest.add(join(static_cast<std::uint32_t>(phase), static_cast<std::uint32_t>(order)));
    return low_half(digest.value());
}

void SubscriptionOrder::add(const Listener& listener, SubscriptionKey key) {
    // Only when the list has doubled, so that the cost for each subscription is constant.
    if (members_.size() >= prune_at_) {
        std::erase_if(members_,
                      [this](const Member& member) { return directory_.find(member.id) == nullptr; });
        prune_at_ = 2 * members_.size() + 16;
    }
    members_.push_back({listener.id(), key});
}

void SubscriptionOrder::move_to(SubscriptionOrder& other, const Listener& listener) {
    const auto member = std::ranges::find(members_, listener.id(), &Member::id);
    other.add(listener, member->key);
    members_.erase(member);
}

std::uint64_t SubscriptionOrder::rank_of(const Listener& system) const {
    if (system_ranks_.empty()) return system.rank();
    const auto moved = system_ranks_.find(system.id());
    return moved != system_ranks_.end() ? moved->second : system.rank();
}

std::vector<SubscriptionOrder::Ranked> SubscriptionOrder::living(std::span<const Member> systems) const {
    std::vector<Ranked> all;
    for (const bool is_system : {true, false}) {
        for (const Member& member : is_system ? systems : std::span<const Member>(members_)) {
            Listener* const listener = directory_.find(member.id);
            if (listener != nullptr && !listener->finished())
                all.push_back({rank_of(*listener), listener, member.key, is_system});
        }
    }
    std::ranges::sort(all, {}, &Ranked::rank);
    return all;
}

std::vector<SubscriptionOrder::Run> SubscriptionOrder::describe(std::span<const Member> systems) const {
    if (expected_) return *expected_;
    std::vector<Ranked> all = living(systems);
    // The game makes its own last in any case.
    while (!all.empty() && !all.back().is_system && all.back().key.maker == StateBag::by_game) all.pop_back();
    std::vector<Run> runs;
    for (const Ranked& each : all) {
        if (runs.empty() || runs.back().key != each.key) runs.push_back({each.key, 0});
        ++runs.back().count;
    }
    return runs;
}

void SubscriptionOrder::restore(std::span<const Member> systems) {
    const std::vector<Run> runs = *std::exchange(expected_, std::nullopt);
    const std::vector<Ranked> made = living(systems);
    std::map<SubscriptionKey, std::deque<std::size_t>> unplaced;
    for (std::size_t at = 0; at < made.size(); ++at) unplaced[made[at].key].push_back(at);

    // The same ranks are handed out again, so that whatever subscribes later still comes last.
    std::vector<bool> placed(made.size());
    std::size_t next = 0;
    const auto place = [&](std::size_t at) {
        placed[at] = true;
        const std::uint64_t rank = made[next++].rank;
        if (made[at].is_system) {
            system_ranks_[made[at].listener->id()] = rank;
        } else {
            made[at].listener->set_rank(rank);
        }
    };
    for (const Run& run : runs) {
        const auto alike = unplaced.find(run.key);
        if (alike == unplaced.end()) continue;
        for (std::uint32_t left = run.count; left > 0 && !alike->second.empty(); --left) {
            place(alike->second.front());
            alike->second.pop_front();
        }
    }
    for (std::size_t at = 0; at < made.size(); ++at) {
        if (!placed[at]) place(at);
    }
}

}  // namespace strata::detail
