// Keeps a layout's callbacks in their order across a save.
//
// Callbacks of one kind run oldest first, but loading makes them in another order than play did: those of
// components and states first, and the game's own last. So a save lists who made each, and the loaded
// layout's callbacks take those places again before its first tick.
#pragma once

#include "runtime/listener.hpp"

#include <strata/phase.hpp>

#include <optional>

namespace strata::detail {

// What a subscription is known by in another process. Those that are alike are told apart by their order.
struct SubscriptionKey {
    std::uint32_t maker = 0;  // as StateBag has it
    std::uint32_t topic = 0;  // what it hears

    auto operator<=>(const SubscriptionKey&) const = default;
};

// Saves hold these numbers.
std::uint32_t topic_of(std::string_view kind, std::string_view tag = {});
std::uint32_t topic_of(std::string_view kind, Phase phase, int order);

class SubscriptionOrder {
public:
    struct Member {
        std::uint64_t id = 0;
        SubscriptionKey key;
    };
    struct Run {
        SubscriptionKey key;
        std::uint32_t count = 0;
    };

    explicit SubscriptionOrder(const ListenerDirectory& directory) : directory_(directory) {}

    void add(const Listener& listener, SubscriptionKey key);
    // For a listener that another layout has taken over.
    void move_to(SubscriptionOrder& other, const Listener& listener);
    // The place of one of the engine's systems, which all layouts share, among this layout's callbacks.
    std::uint64_t rank_of(const Listener& system) const;

    // `systems` are the engine's, oldest first.
    std::vector<Run> describe(std::span<const Member> systems) const;
    void expect(std::vector<Run> saved) { expected_ = std::move(saved); }
    bool is_expecting() const { return expected_.has_value(); }
    // Gives the listeners the ranks that put them in the expected order. The others follow those.
    void restore(std::span<const Member> systems);

private:
    struct Ranked {
        std::uint64_t rank;
        Listener* listener;
        SubscriptionKey key;
        bool is_system;
    };
    std::vector<Ranked> living(std::span<const Member> systems) const;

    const ListenerDirectory& directory_;
    std::vector<Member> members_;
    std::size_t prune_at_ = 0;
    std::unordered_map<std::uint64_t, std::uint64_t> system_ranks_;  // by id
    std::optional<std::vector<Run>> expected_;
};

}  // namespace strata::detail
