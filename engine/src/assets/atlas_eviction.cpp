// Which tiles and pages an atlas gives up, and when.
#include "assets/atlas.hpp"
#include "base/scratch.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

// A tile that was drawn only within this many frames, and not for as many since, was a passing one, such as a
// step of a scrolling region.
constexpr std::uint64_t passing_frames = 4;
constexpr std::uint64_t frames_between_tidying = 64;

}  // namespace

void Atlas::begin_frame(FunctionRef<void(PageIndex)> release) {
    ++frame_;
    follow_store();
    if (taken_lately_ < page_area() / 8 && frame_ % frames_between_tidying != 0) return;
    taken_lately_ = 0;

    Scratch<PageUse> uses;
    measure_use(uses);
    Scratch<PageIndex> oldest_first;
    for (PageIndex page = 0; page < pages_.size(); ++page) {
        if (pages_[page].room) oldest_first.push_back(page);
    }
    std::ranges::sort(oldest_first, {}, [&](PageIndex page) { return std::pair(uses[page].drawn, page); });

    // A page goes once three quarters of it are of no use, so packing the rest again costs less than filling
    // it did, and a few tiles that are always drawn cannot hold on to every page.
    for (const PageIndex index : oldest_first) {
        Page& page = pages_[index];
        const PageUse& use = uses[index];
        const bool is_idle =
            use.kept == 0 && std::max(use.drawn, page.emptied) + frames_between_tidying < frame_;
        if (is_idle || (bytes() > budget_ && use.current * 4 <= page.taken)) {
            empty_page(index);
            page.room.reset();
            twin_count_ -= std::exchange(page.has_twin, false) ? 1U : 0U;
            --page_count_;
            release(index);
        } else if (page.taken > page_area() / 4 && use.kept * 4 <= page.taken) {
            empty_page(index);
        }
    }
}

void Atlas::follow_store() {
    images_.each_revised(revisions_seen_, [&](ImageId image) {
        if (image < shortcuts_.size()) {
            shortcuts_[image] = {};
            only_tiles_[image] = none;
        }
        for (CopyIndex at = image < first_copies_.size() ? first_copies_[image] : none; at != none;) {
            const CopyIndex copy = std::exchange(at, copies_[at].next);
            if (copies_[copy].revision != images_.revision(image)) drop(copy);
        }
    });
    // An id is listed anew each time that it is used again.
    if (with_shortcuts_.size() > 4 * shortcuts_.size()) forget_shortcuts();
}

// An empty page: one that is at hand, a new one within the budget, the one that has waited longest to be
// drawn from, or failing all of those a new one past the budget.
PageIndex Atlas::open_page(Filtering filtering) {
    const auto first = [&](const auto& test) {
        return static_cast<PageIndex>(std::ranges::find_if(pages_, test) - pages_.begin());
    };
    PageIndex found = first([](const Page& page) { return page.room && page.taken == 0; });
    if (found == pages_.size() && bytes() + page_area() * sizeof(Color) > budget_) {
        Scratch<PageUse> uses;
        measure_use(uses);
        for (PageIndex page = 0; page < pages_.size(); ++page) {
            if (!pages_[page].room || uses[page].drawn + 1 >= frame_) continue;
            if (found == pages_.size() || uses[page].drawn < uses[found].drawn) found = page;
        }
        if (found < pages_.size()) empty_page(found);
    }
    if (found == pages_.size()) {
        found = unused_page();
        pages_[found].room.emplace(page_side_);
        ++page_count_;
    }
    pages_[found].filtering = filtering;
    return found;
}

PageIndex Atlas::unused_page() {
    PageIndex page = 0;
    while (page < pages_.size() && (pages_[page].room || pages_[page].is_target)) ++page;
    if (page == pages_.size()) pages_.emplace_back();
    return page;
}

bool Atlas::lies_on(const Copy& copy, PageIndex page) const {
    const std::span<const AtlasTile> tiles{tiles_.data() + copy.tiles.first, copy.tiles.count};
    return std::ranges::find(tiles, page, &AtlasTile::page) != tiles.end();
}

void Atlas::measure_use(std::vector<PageUse>& uses) const {
    uses.resize(pages_.size());
    for (const Copy& copy : copies_) {
        for (std::uint32_t index = copy.tiles.first; index < copy.tiles.first + copy.tiles.count; ++index) {
            const AtlasTile& tile = tiles_[index];
            const std::size_t area = pixel_count(pieces_[index].texels.size() + 2 * border);
            const bool has_passed =
                tile.drawn < copy.packed + passing_frames && tile.drawn + passing_frames < frame_;
            PageUse& use = uses[tile.page];
            use.kept += has_passed ? 0 : area;
            use.current += is_current(tile) ? area : 0;
            use.drawn = std::max(use.drawn, tile.drawn);
        }
    }
}

void Atlas::empty_page(PageIndex page) {
    for (CopyIndex index = 0; index < copies_.size(); ++index) {
        if (lies_on(copies_[index], page)) drop(index);
    }
    pages_[page] = {.filtering = pages_[page].filtering,
                    .room = Skyline{page_side_},
                    .emptied = frame_,
                    .has_twin = pages_[page].has_twin};
}

// Its room stays taken until its page is emptied.
void Atlas::drop(CopyIndex index) {
    const Copy copy = std::exchange(copies_[index], {});
    if (copy.image == none) {
        for (Page& page : pages_) {
            if (page.white == copy.tiles.first) page.white = none;
        }
    } else {
        (copy.previous == none ? first_copies_[copy.image] : copies_[copy.previous].next) = copy.next;
        if (copy.next != none) copies_[copy.next].previous = copy.previous;
    }
    free_tiles_[copy.tiles.count].push_back(copy.tiles.first);
    free_copies_.push_back(index);
    forget_shortcuts();
}

// Several ids may lead to one copy, which does not know them. Only those that are drawn are found again.
void Atlas::forget_shortcuts() {
    for (const ImageId image : with_shortcuts_) {
        shortcuts_[image] = {};
        only_tiles_[image] = none;
    }
    with_shortcuts_.clear();
}

}  // namespace strata::detail
