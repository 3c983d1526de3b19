#include "world/still_cells.hpp"

#include "world/world.hpp"

namespace strata::detail {

StillCells::StillCells(const World& world, Tags& tags, const CollisionCellsDef& def)
    : world_(&world), instances_(&world.instances()), tags_(&tags), sizer_(def) {
    clear_cells(sizer_.size());
}

Rect StillCells::shape_bounds(const InstanceData& data) const {
    return world_->shape_bounds(data);
}

void StillCells::insert(Slot slot) {
    const Rect bounds = box(slot);
    add_entries(slot, bounds);
    const InstanceData& data = instances_->data(slot);
    tags_->make_page(slot);
    (*tags_)[slot] =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(id_of(data.key) * 2 + data.plain_box, none));
    slots_.insert(slot);
    ++size_;
    note_change(slot, bounds);
}

void StillCells::remove(Slot slot) {
    const Rect bounds = box(slot);
    const GridLevels::Fit place = fit(bounds);
    remove_entries(slot, {place.cover.range, place.level});
    slots_.erase(slot);
    --size_;
    note_change(slot, bounds);
}

void StillCells::note_change(Slot slot, const Rect& box) {
    constexpr std::ptrdiff_t remembered = 1024;
    sizer_.count_changes(1);
    if (first_change_ == 0) return;
    if (changes_.size() == 2 * remembered) {
        changes_.erase(changes_.begin(), changes_.begin() + remembered);
        first_change_ += remembered;
    }
    changes_.push_back({box, slot});
}

std::uint64_t StillCells::mark() {
    first_change_ = std::max<std::uint64_t>(first_change_, 1);
    return first_change_ + changes_.size();
}

std::optional<std::span<const StillCells::Change>> StillCells::changes_since(std::uint64_t mark) const {
    if (mark == 0 || mark < first_change_) return std::nullopt;
    return std::span(changes_).subspan(static_cast<std::size_t>(mark - first_change_));
}

void StillCells::refit() {
    const auto refile = [this] {
        clear_cells(sizer_.size());
        each([this](Slot slot) { add_entries(slot, box(slot)); });
    };
    const auto mean_side = [this] {
        double sum = 0;
        double count = 0;
        each([&](Slot slot) {
            const Rect bounds = box(slot);
            if (!tiling(0).fits(bounds)) return;
            sum += longer_side(bounds.size());
            ++count;
        });
        return sum / count;
    };
    sizer_.fit(*this, refile, mean_side);
}

}  // namespace strata::detail
