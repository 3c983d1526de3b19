// Ticks. The model lists the events that are due, and each callback must be the next of them.
#include "player.hpp"

#include <algorithm>

namespace strata::test {

void Player::hook_into_ticks() {
    const auto meddle = [this](double) {
        while (random_.one_in(2)) edit();
        if (random_.one_in(4)) query();
    };
    const auto after_collisions = [this](double) { require(!something_is_due(), "an event did not fire"); };
    layout_.on_tick(meddle, Phase::movement);
    layout_.on_tick([this](double) { expect_collisions(); }, Phase::animation);
    layout_.on_tick(after_collisions, Phase::update);
    layout_.on_tick(meddle, Phase::update);
    layout_.on_tick([this](double) { removing_ = true; }, Phase::late);
}

void Player::watch() {
    const std::size_t index = watches_.size();
    const Event event = random_.among(
        {Event::collision, Event::separation, Event::collision, Event::separation, Event::destruction});
    const Choice a = any_filter();
    const Choice b = random_.one_in(3) ? a : any_filter();
    const auto pair = [this, index](Instance x, Instance y) { hear(index, x, y); };
    const auto one = [this, index](Instance x) { hear(index, x, x); };
    watches_.push_back({event, a, b,
                        event == Event::collision    ? layout_.on_collision(a.filter, b.filter, pair)
                        : event == Event::separation ? layout_.on_separation(a.filter, b.filter, pair)
                                                     : layout_.on_destroyed(a.filter, one),
                        dying_});
    constexpr std::size_t most_at_once = 5;
    if (index >= most_at_once) cancel(index - most_at_once);
}

void Player::cancel(std::size_t watch) {
    watches_[watch].subscription.cancel();
    watches_[watch].cancelled = true;
}

void Player::tick() {
    engine_.tick();
    require(!something_is_due(), "an event of the removal did not fire");
    dying_.clear();
    removing_ = false;
}

void Player::expect_collisions() {
    if (!setup_.judged) return;
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        Watch& watch = watches_[index];
        if (watch.cancelled || watch.event == Event::destruction) continue;
        const std::vector<Pair> before = std::exchange(watch.pairs, overlapping_pairs(watch.a, watch.b));
        const std::vector<Pair>& with = watch.event == Event::collision ? watch.pairs : before;
        const std::vector<Pair>& without = watch.event == Event::collision ? before : watch.pairs;
        for (const Pair& pair : with) {
            if (!std::ranges::binary_search(without, pair) &&
                !std::ranges::binary_search(without, Pair{pair.second, pair.first}))
                due_.push_back({index, pair});
        }
    }
}

// Those destroyed so far part from everything, and are then reported in the order of their destruction.
void Player::expect_removals() {
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        std::erase_if(watches_[index].pairs, [&](const Pair& pair) {
            const bool parts = !model_.thing(pair.first).alive || !model_.thing(pair.second).alive;
            if (parts && watches_[index].event == Event::separation) due_.push_back({index, pair});
            return parts;
        });
    }
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        if (watches_[index].event != Event::destruction) continue;
        for (const Id id : dying_) {
            if (std::ranges::count(watches_[index].destroyed_before, id) == 0)
                due_.push_back({index, {id, id}});
        }
    }
    dying_.clear();
}

// Skips the events that earlier callbacks have called off.
bool Player::something_is_due() {
    if (!setup_.judged) return false;
    while (!due_.empty() || (removing_ && !dying_.empty())) {
        if (due_.empty()) {
            expect_removals();
            continue;
        }
        const Watch& watch = watches_[due_.front().watch];
        const Thing& a = model_.thing(due_.front().pair.first);
        const Thing& b = model_.thing(due_.front().pair.second);
        const bool stands = watch.event == Event::collision     ? a.alive && b.alive
                            : watch.event == Event::destruction ? watch.a.passes(a)
                                                                : true;
        if (stands && !watch.cancelled) return true;
        due_.pop_front();
    }
    return false;
}

void Player::hear(std::size_t watch, Instance a, Instance b) {
    const Event event = watches_[watch].event;
    record(event == Event::collision    ? "on_collision"
           : event == Event::separation ? "on_separation"
                                        : "on_destroyed",
           {static_cast<double>(watch), static_cast<double>(a.id()), static_cast<double>(b.id())});
    require(a.position() == model_.thing(a.id()).position, "the handle is not usable", a.id());
    if (setup_.judged) {
        require(something_is_due(), "no event is due", a.id());
        require(due_.front().watch == watch && due_.front().pair == Pair{a.id(), b.id()},
                "another event is due", due_.front().pair.first);
        due_.pop_front();
    }
    // About as often a tick in a crowd as elsewhere.
    const std::size_t roll = random_.below(living_.size() * living_.size() / 20 + 40);
    if (roll < 4) edit();
    if (roll == 4) query();
    if (roll == 5 && b.alive()) destroy(b.id());
    if (roll == 6 && random_.one_in(4)) cancel(random_.below(watches_.size()));
}

}  // namespace strata::test
