#include "runtime/layout_transaction.hpp"

#include <set>

namespace strata::detail {

LayoutTransaction::~LayoutTransaction() {
    if (committed_) return;
    const std::set<LayoutState*> old(in_use_.begin(), in_use_.end());
    for (LayoutState* const layout : engine_.in_use_) {
        if (!old.contains(layout)) doomed_.push_back(layout);
    }
    engine_.in_use_ = std::move(in_use_);
    engine_.doomed_ = std::move(doomed_);
    engine_.seeds_ = seeds_;
    engine_.last_seeded_ = last_seeded_;
    engine_.current_ = current_;
    engine_.last_saved_current_ = last_saved_current_;
    engine_.next_ = next_;
    engine_.overlays_ = std::move(overlays_);
    engine_.transition_ = transition_;
}

void LayoutTransaction::retire_saved_layouts() {
    for (LayoutState* const layout : engine_.in_use_) {
        if (!layout->saved) continue;
        if (!engine_.is_doomed(*layout)) engine_.doomed_.push_back(layout);
        engine_.overlays_.forget(*layout);
    }
    std::erase_if(engine_.in_use_, [](const LayoutState* layout) { return layout->saved; });
    engine_.last_saved_current_ = nullptr;
    if (engine_.current_ == nullptr || !engine_.current_->saved) return;
    const auto other = std::ranges::find_if(engine_.in_use_, [this](const LayoutState* layout) {
        return !engine_.is_doomed(*layout) && !engine_.overlays_.shows(*layout);
    });
    engine_.current_ = other != engine_.in_use_.end() ? *other : nullptr;
}

void LayoutTransaction::set_overlays(const std::vector<Overlay>& overlays) {
    engine_.overlays_.replace(overlays);
    engine_.overlays_.played_under.reset();
    if (engine_.current_ != nullptr && engine_.overlays_.shows(*engine_.current_)) engine_.current_ = nullptr;
}

}  // namespace strata::detail
