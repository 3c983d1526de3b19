#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace strata::detail {

class LayoutState;

struct Overlay {
    LayoutState* layout = nullptr;
    bool pauses = false;
};

// The layouts over the current one, from the bottom to the top. Changes wait for `settle`.
class OverlayStack {
public:
    std::span<const Overlay> shown() const { return shown_; }
    bool shows(const LayoutState& layout) const {
        return std::ranges::count(shown_, &layout, &Overlay::layout) > 0;
    }

    void add(const Overlay& overlay) {
        remove(*overlay.layout);
        wanted_.push_back(overlay);
    }
    void remove(const LayoutState& layout) { erase(wanted_, layout); }
    void settle() { shown_ = wanted_; }
    void replace(const std::vector<Overlay>& overlays) { shown_ = wanted_ = overlays; }
    // At once, and from everywhere.
    void forget(const LayoutState& layout) {
        erase(shown_, layout);
        erase(wanted_, layout);
        if (played_under) erase(*played_under, layout);
    }

    // What was shown in the last tick of the latest saved layout to be current. A save that is made from a
    // title screen goes on there.
    std::optional<std::vector<Overlay>> played_under;

private:
    static void erase(std::vector<Overlay>& overlays, const LayoutState& layout) {
        std::erase_if(overlays, [&](const Overlay& overlay) { return overlay.layout == &layout; });
    }

    std::vector<Overlay> shown_;
    std::vector<Overlay> wanted_;
};

}  // namespace strata::detail
