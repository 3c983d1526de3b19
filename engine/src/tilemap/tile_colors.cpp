#include "tilemap/tile_colors.hpp"

#include "api/drawing_aids.hpp"
#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

TileColors::Mean mean_of(Color color) {
    const float alpha = static_cast<float>(color.a) / 255;
    return TileColors::Mean(color.r, color.g, color.b, 255) * (alpha / 255);
}

// How much of the plane each cell has.
double cell_area(const TileGrid& grid) {
    const double box = grid.cell_size.x * grid.cell_size.y;
    if (grid.orientation == TileOrientation::orthogonal) return box;
    if (grid.orientation == TileOrientation::isometric) return box / 2;
    const StaggeredRows zigzag(grid);
    return grid.cell_size[zigzag.across] * zigzag.step;
}

}  // namespace

TileColors::Changes TileColors::advance(double seconds, const TileGrid& grid) {
    seconds_ = seconds;
    Changes changes;
    for (Kind& kind : std::span(kinds_).subspan(1)) {
        if (update(kind, grid)) (kind.is_animated ? changes.animated : changes.still) = true;
    }
    return changes;
}

TileColors::Index TileColors::add(std::uint32_t id, const TileKind& kind, const TileGrid& grid) {
    const Rect cell{{0, 0}, grid.cell_size};
    const auto reaches = [&](double cells, bool transpose) {
        const Rect limit = grown(cell, grid.cell_size * cells);
        return merged(kind.picture_bounds({.id = id, .transpose = transpose}, cell), limit) != limit;
    };
    // A target has no pixels here to take the mean of.
    const auto is_target = [](const Image& image) { return image && !has_pixels(image); };
    const bool shows_target = is_target(kind.definition().image) ||
                              std::ranges::any_of(kind.definition().frames, is_target, &TileFrame::image);
    Kind added{.kind = &kind,
               .is_animated = kind.definition().frames.size() > 1,
               .overhangs = reaches(0, false) || reaches(0, true),
               .is_large = shows_target || (reaches(most_cells, false) && reaches(most_cells, true))};
    update(added, grid);
    kinds_.push_back(added);
    indices_.set(id, size32(kinds_) - 1);
    return size32(kinds_) - 1;
}

// Returns whether its colours have changed.
bool TileColors::update(Kind& kind, const TileGrid& grid) {
    if (kind.is_large) return false;
    const TileKind::Picture& picture = kind.kind->picture_at(seconds_);
    const auto [entry, is_new] = pictures_.try_emplace(&picture);
    Measured& measured = entry->second;
    if (picture.image && (is_new || measured.version != pixel_version(picture.image))) {
        engine_ = &picture.image.engine();
        constexpr int most_samples = 64;
        const glm::ivec2 size = picture.image.size();
        const glm::ivec2 count{std::min(size.x, most_samples), std::min(size.y, most_samples)};
        const auto cells = static_cast<float>(picture.size.x * picture.size.y / cell_area(grid));
        const Mean tint = mean_of(kind.kind->definition().tint);
        Mean all{}, top{};
        for (int y = 0; y < count.y; ++y) {
            Mean row{};
            for (int x = 0; x < count.x; ++x)
                row += mean_of(picture.image.pixel(glm::ivec2{x, y} * size / count));
            row /= static_cast<float>(count.x * count.y);
            all += row;
            // Of a tile that is more than its cell, such as a block, the next rows leave only the top to be
            // seen.
            if (row.a > 0) top += row * std::clamp((1 - top.a) / row.a, 0.0F, cells);
        }
        measured = {pixel_version(picture.image), top * tint, all * tint};
    }
    const bool differs = kind.in_cell != measured.in_cell || kind.in_picture != measured.in_picture;
    kind.in_cell = measured.in_cell;
    kind.in_picture = measured.in_picture;
    return differs;
}

}  // namespace strata::detail
