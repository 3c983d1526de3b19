#include "base/check.hpp"
#include "geometry/tile_cells.hpp"
#include "geometry/vector.hpp"

namespace strata {

using namespace detail;

namespace {

// In this order of arguments, NaN becomes the lower limit.
int clamped(double cells) {
    constexpr double limit = TileGrid::max_coordinate;
    return static_cast<int>(std::min(limit, std::max(-limit, cells)));
}

int floor_of(double cells) {
    return clamped(std::floor(cells));
}

// The whole numbers from `first` to `last`, and any that rounding may have put just outside.
TileRange whole_cells(Vec2 first, Vec2 last) {
    constexpr double slack = 1e-6;
    const glm::ivec2 corner{clamped(std::ceil(first.x - slack)), clamped(std::ceil(first.y - slack))};
    const glm::ivec2 size = glm::ivec2{floor_of(last.x + slack), floor_of(last.y + slack)} - corner + 1;
    return {corner, {std::max(size.x, 0), std::max(size.y, 0)}};
}

glm::ivec2 zigzag_cell_at(const TileGrid& grid, Vec2 point) {
    const StaggeredRows zigzag(grid);
    const auto place_in_line = [&](int line) {
        return point[zigzag.across] / grid.cell_size[zigzag.across] - (zigzag.is_shifted(line) ? 0.5 : 0);
    };
    // A line's pointed tops interlock with the bottoms of the line before it.
    int line = floor_of(point[zigzag.along] / zigzag.step);
    const double off_centre = std::abs(place_in_line(line) - std::floor(place_in_line(line)) - 0.5) * 2;
    const double top_height = grid.cell_size[zigzag.along] - zigzag.step;
    if (point[zigzag.along] - line * zigzag.step < top_height * off_centre) line = clamped(line - 1);

    glm::ivec2 cell{};
    cell[zigzag.along] = line;
    cell[zigzag.across] = floor_of(place_in_line(line));
    return cell;
}

}  // namespace

glm::ivec2 detail::cell_under(const TileGrid& grid, Vec2 point) {
    const Vec2 cells = point / grid.cell_size;
    if (grid.orientation == TileOrientation::orthogonal) return {floor_of(cells.x), floor_of(cells.y)};
    if (grid.orientation == TileOrientation::isometric)
        return {floor_of(cells.y + cells.x), floor_of(cells.y - cells.x)};
    return zigzag_cell_at(grid, point);
}

TileRange detail::cells_near(const TileGrid& grid, const Rect& region) {
    Vec2 first = region.min / grid.cell_size - 1.0;
    Vec2 last = region.max / grid.cell_size;
    if (grid.orientation == TileOrientation::isometric) {
        // A box's corner is at ((x - y - 1) / 2, (x + y) / 2) cells.
        first.x += 0.5;
        last.x += 0.5;
        return whole_cells({first.x + first.y, first.y - last.x}, {last.x + last.y, last.y - first.x});
    }
    if (grid.orientation != TileOrientation::orthogonal) {
        const StaggeredRows zigzag(grid);
        first[zigzag.across] -= 0.5;
        first[zigzag.along] *= grid.cell_size[zigzag.along] / zigzag.step;
        last[zigzag.along] = region.max[zigzag.along] / zigzag.step;
    }
    return whole_cells(first, last);
}

Shape detail::cell_shape(const TileGrid& grid) {
    if (grid.orientation == TileOrientation::orthogonal) return {};
    const StaggeredRows zigzag(grid);
    const double low =
        grid.orientation == TileOrientation::hexagonal ? zigzag.step / grid.cell_size[zigzag.along] : 0.5;
    std::vector<Vec2> points{{0.5, 0}, {1, 1 - low}, {1, low}, {0.5, 1}, {0, low}, {0, 1 - low}};
    if (zigzag.along == 0) {
        for (Vec2& point : points) std::swap(point.x, point.y);
    }
    return Shape::polygon(std::move(points));
}

void TileGrid::validate() const {
    positive(cell_size, "a tile grid's cell size");
    known(orientation, TileOrientation::hexagonal, "a tile grid's orientation");
    known(stagger, Stagger::even_columns, "a tile grid's stagger");
    not_negative(hex_side, "a tile grid's hex side");
    if (orientation == TileOrientation::hexagonal && hex_side > cell_size[StaggeredRows(*this).along]) {
        reject("a tile grid's hex side", "no longer than its cell", hex_side);
    }
}

Rect TileGrid::box(glm::ivec2 cell) const {
    const ApiCall call;
    validate();
    return cell_box(*this, cell);
}

glm::ivec2 TileGrid::cell_at(Vec2 point) const {
    const ApiCall call;
    validate();
    return cell_under(*this, finite(point, "the point"));
}

TileRange TileGrid::cells_near(const Rect& region) const {
    const ApiCall call;
    validate();
    if (!(region.min.x <= region.max.x && region.min.y <= region.max.y)) well_formed(region, "the region");
    return detail::cells_near(*this, region);
}

}  // namespace strata
