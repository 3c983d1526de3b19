#include "base/check.hpp"

#include <strata/clip.hpp>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

// In doubles, so that no margin or spacing can overflow.
Vec2 pitch(const FrameGrid& sheet) {
    return Vec2(sheet.cell_size) + Vec2(sheet.spacing);
}

glm::ivec2 columns_and_rows(const FrameGrid& sheet) {
    if (!sheet.image) fail(ErrorCode::invalid_argument, "the sprite sheet has no image");
    positive(Vec2(sheet.cell_size), "a sprite sheet's cell size");
    not_negative(Vec2(sheet.margin), "a sprite sheet's margin");
    not_negative(Vec2(sheet.spacing), "a sprite sheet's spacing");
    const Vec2 fit = (Vec2(sheet.image.size()) - Vec2(sheet.margin) + Vec2(sheet.spacing)) / pitch(sheet);
    return {std::max(fit.x, 0.0), std::max(fit.y, 0.0)};
}

void require_cell(int index, int count) {
    if (index < 0 || index >= count)
        reject("a cell", "one of the sprite sheet's " + std::to_string(count) + ", counted from 0", index);
}

}  // namespace

int FrameGrid::cell_count() const {
    const ApiCall call;
    const glm::ivec2 grid = columns_and_rows(*this);
    return grid.x * grid.y;
}

std::vector<Frame> FrameGrid::frames(const std::vector<int>& cells, double per_second) const {
    const ApiCall call;
    positive(per_second, "the frames a second");
    const glm::ivec2 grid = columns_and_rows(*this);
    for (const int index : cells) require_cell(index, grid.x * grid.y);

    std::vector<Frame> cut(cells.size(), frame);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const glm::ivec2 place(cells[at] % grid.x, cells[at] / grid.x);
        cut[at].image = image.region(margin + glm::ivec2(Vec2(place) * pitch(*this)), cell_size);
        cut[at].duration = 1 / per_second;
    }
    return cut;
}

std::vector<Frame> FrameGrid::range(int first, int last, double per_second) const {
    const ApiCall call;
    require_cell(first, cell_count());
    require_cell(last, cell_count());
    std::vector<int> cells{first};
    while (cells.back() != last) cells.push_back(cells.back() + (first < last ? 1 : -1));
    return frames(cells, per_second);
}

}  // namespace strata
