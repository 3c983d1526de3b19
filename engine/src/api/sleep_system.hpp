// Decides as each tick begins who sleeps, and tells the game.
//
// The cells only offer candidates. Each is then tested against its present box, so no decision depends on
// what the cells held, and a loaded game goes on as the saved one would have.
#pragma once

#include "world/component_pool.hpp"
#include "world/sleep_cells.hpp"
#include "world/subtree_boxes.hpp"

#include <strata/event.hpp>
#include <strata/layout.hpp>

namespace strata::detail {

// The component of an instance that sleeps by itself, and not only with its parent.
struct Sleeping {
    static constexpr bool never_sleeps = true;
    static constexpr bool is_bookkeeping = true;
    static void install(Layout layout);
    void fields(Archive& archive);

    // With neither of these, it sleeps because it is far.
    bool by_hand = false;
    bool by_stream = false;  // a part near it is not placed

    bool is_held() const { return by_hand || by_stream; }
};

class SleepSystem {
public:
    static constexpr std::string_view wake_tag = "wake";
    static constexpr std::string_view sleep_tag = "sleep";

    explicit SleepSystem(Layout layout);

    static SleepSystem& of(Layout layout) { return layout.state<SleepSystem>(); }
    void fields(Archive& archive);

    Event<> events;

private:
    struct LayerSurroundings {
        Surroundings around;
        bool is_current = false;
    };

    static void note_change(LayoutState& layout_state, InstanceKey key, bool asleep);
    void restore_sleepers();

    void decide();
    void check_distances(ComponentPool& pool);
    void list_keepers();
    bool sleeps_by_hand(Slot slot) const;
    const Surroundings& surroundings(LayerIndex layer);
    bool is_near(Slot slot, double distance, double margin);
    void file(Slot slot, bool may_wait);
    void file_stirred();
    void wake_near();
    void put_far_to_sleep(const ComponentArray& all);
    void announce();

    LayoutState& layout_state_;
    World& world_;
    // Once for each time that one has fallen asleep or woken, until the game is told.
    std::vector<Instance> changes_;
    bool restoring_ = false;

    SleeperCells cells_;
    std::vector<InstanceKey> unruled_;  // sleepers that have lost their SleepWhenFar, and so are to wake
    // These last for one decision.
    SubtreeBoxes boxes_;
    std::vector<Reach> keepers_;
    std::vector<LayerSurroundings> layers_;
};

}  // namespace strata::detail
