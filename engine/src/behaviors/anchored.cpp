#include "api/find_state.hpp"
#include "api/pose_hooks.hpp"
#include "api/tick_hooks.hpp"
#include "behaviors/behavior_system.hpp"
#include "runtime/tick_order.hpp"

#include <strata/anchored.hpp>
#include <strata/engine.hpp>

namespace strata {
namespace detail {
namespace {

class AnchorSystem : TransientState {
public:
    explicit AnchorSystem(Layout layout) : layout_(layout) {
        layout.on_tick([this](double) { step(); }, Phase::late, tick_order::anchors);
        layout.on_added<Anchored>([this](Instance instance, Anchored& added) {
            if (!layout_.restoring() || added.memory.screen != layout_.engine().screen_size())
                place(instance, added, true);
            watch(instance.layer());
        });
        hook_views(layout, [](Layout changed) {
            if (auto* const system = find_state<AnchorSystem>(changed)) system->follow_view();
        });
    }

    // Outside the layout's own tick a frame may come first, so this cannot wait for the next step.
    void follow_view() {
        std::erase_if(seen_, [](const Seen& each) { return !each.layer; });
        const auto holds = [this](const Seen& each) { return each == seen_of(each.layer); };
        if (std::ranges::all_of(seen_, holds)) return;
        for (Seen& each : seen_) each = seen_of(each.layer);
        if (ticking_layout(layout_.engine()) == layout_) return layout_.wake_all<Anchored>();
        layout_.each<Anchored>([this](Instance instance, Anchored& anchored) {
            if (std::isfinite(anchored.offset.x + anchored.offset.y)) place(instance, anchored, true);
        });
    }

private:
    // Where the screen lay on a layer when something was placed on it.
    struct Seen {
        Layer layer;
        Vec2 size, top_left, bottom_right;

        bool operator==(const Seen&) const = default;
    };

    Seen seen_of(Layer layer) const {
        const Vec2 size = layout_.engine().screen_size();
        return {layer, size, layer.from_screen({0, 0}), layer.from_screen(size)};
    }

    void watch(Layer layer) {
        if (std::ranges::count(seen_, layer, &Seen::layer) == 0) seen_.push_back(seen_of(layer));
    }

    void step() {
        validate_every<Anchored>(layout_);
        const bool jumps = std::exchange(cuts_, camera_cuts(layout_)) != camera_cuts(layout_);
        layout_.each_busy<Anchored>([&](Instance instance, Anchored& anchored) {
            place(instance, anchored, jumps);
            return Activity::idle;
        });
    }

    void place(Instance instance, Anchored& anchored, bool jumps) {
        const Layer layer = instance.layer();
        watch(layer);
        anchored.memory.screen = layout_.engine().screen_size();
        const Vec2 goal =
            layer.from_screen(anchor_point(anchored.anchor) * anchored.memory.screen + anchored.offset);
        if (instance.position() != goal) jumps ? instance.teleport(goal) : instance.set_position(goal);
    }

    Layout layout_;
    std::vector<Seen> seen_;
    std::uint64_t cuts_ = 0;
};

// As an engine's state, it tells every layout of a new screen, whether it ticks or not.
struct AnchorsOnResize : TransientState {
    explicit AnchorsOnResize(Engine& engine) {
        hook_ticks(engine, [&engine](TickMoment moment) {
            if (moment != TickMoment::resizing) return;
            for (const Layout layout : engine.layouts()) tell_of_view(layout);
        });
    }
};

}  // namespace
}  // namespace detail

using namespace detail;

void Anchored::install(Layout layout) {
    layout.engine().state<AnchorsOnResize>();
    layout.state<AnchorSystem>();
}

void Anchored::validate() const {
    known(anchor, Anchor::bottom_right, "Anchored::anchor");
    finite(offset, "Anchored::offset");
}

}  // namespace strata
