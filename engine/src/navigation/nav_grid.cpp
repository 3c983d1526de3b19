// The public face: it checks arguments and forwards.
#include "base/check.hpp"
#include "geometry/vector.hpp"
#include "navigation/navigator.hpp"
#include "runtime/tick_order.hpp"

#include <spdlog/fmt/fmt.h>

namespace strata {

using namespace detail;

namespace {

int checked_budget(int nodes) {
    positive(nodes, "a navigation grid's budget");
    return nodes;
}

Vec2 cells_across(Vec2 pixels, double cell_size) {
    const Vec2 exact = pixels / cell_size;
    return upper({std::ceil(exact.x - cell_tolerance), std::ceil(exact.y - cell_tolerance)}, Vec2(1));
}

glm::ivec2 checked_grid_size(const NavGridDef& def) {
    checked_budget(def.budget);
    const Vec2 pixels = well_formed(def.area, "a navigation grid's area").size();
    positive(pixels, "the size of a navigation grid's area");
    const Vec2 cells = cells_across(pixels, positive(def.cell_size, "a navigation grid's cell size"));
    if (longer_side(cells) > NavGrid::max_side || cells.x * cells.y > NavGrid::max_cells) {
        fail(ErrorCode::limit_exceeded,
             fmt::format("a navigation grid may have {} cells, and {} along a side, but this has {} by {}",
                         NavGrid::max_cells, NavGrid::max_side, cells.x, cells.y));
    }
    return cells;
}

PathQuery checked_trip(Vec2 from, Vec2 to, const PathOptions& options) {
    return {finite(from, "the start"), finite(to, "the goal"), options};
}

double cost_factor(NavCost cost) {
    return cost == blocked_cost ? NavGrid::impassable : static_cast<double>(cost) / plain_cost;
}

}  // namespace

double Path::length() const {
    double sum = 0;
    for (std::size_t at = 1; at < points.size(); ++at) sum += detail::length(points[at] - points[at - 1]);
    return sum;
}

NavGrid::NavGrid(const NavGridDef& def) {
    const ApiCall call;
    navigator_ = std::make_unique<Navigator>(NavState{{def, {checked_grid_size(def), plain_cost}}});
}

NavGrid::NavGrid(const NavGrid& other) : navigator_(std::make_unique<Navigator>(other.navigator_->state)) {}

NavGrid::NavGrid(NavGrid&& other) noexcept = default;

NavGrid& NavGrid::operator=(NavGrid other) noexcept {
    navigator_.swap(other.navigator_);
    // The target stays in its layout.
    if (navigator_ && other.navigator_ && other.navigator_->layout()) {
        navigator_->attach(other.navigator_->layout());
    }
    return *this;
}

NavGrid::~NavGrid() = default;

void NavGrid::install(Layout layout) {
    layout.on_added<NavGrid>([layout](Instance, NavGrid& grid) { grid.navigator_->attach(layout); });
    const auto work = [layout](double dt) {
        if (dt == 0) return;
        PathAnswers& answers = layout.state<PathAnswers>();
        layout.each<NavGrid>([&](Instance, NavGrid& grid) { grid.navigator_->work(answers); });
        answers.deliver();
    };
    layout.on_tick(work, Phase::movement, tick_order::path_search);
}

const NavGridDef& NavGrid::definition() const {
    return navigator_->state.ground.def;
}

glm::ivec2 NavGrid::size() const {
    return navigator_->state.ground.costs.size;
}

glm::ivec2 NavGrid::cell_at(Vec2 point) const {
    const Vec2 cells = (finite(point, "the point") - definition().area.min) / definition().cell_size;
    return floor_to_cell(lower(upper(cells, Vec2(-1)), size()));
}

Vec2 NavGrid::cell_center(glm::ivec2 cell) const {
    const ApiCall call;
    return navigator_->state.ground.gauge(0).to_world(cell);
}

bool NavGrid::blocked(glm::ivec2 cell) const {
    const ApiCall call;
    return navigator_->obstacles().cells().at(cell) == blocked_cost;
}

double NavGrid::cost(glm::ivec2 cell) const {
    return cost_factor(navigator_->state.ground.costs.at(cell));
}

void NavGrid::set_cost(Rect region, double cost) {
    well_formed(region, "the region");
    if (cost != impassable && !(cost >= min_cost && cost <= max_cost)) {
        reject("a cost", "between 0.1 and 100, or impassable", cost);
    }
    navigator_->set_cost(navigator_->state.ground.cells_under(region, cell_tolerance),
                         cost == impassable ? blocked_cost
                                            : static_cast<NavCost>(std::lround(cost * plain_cost)));
}

bool NavGrid::move_to(Vec2 center) {
    const ApiCall call;
    const NavGridDef& def = definition();
    const Vec2 way = (finite(center, "the centre") - def.area.center()) / def.cell_size;
    // A tie stays put, or a point on the edge of a cell would move it to and fro.
    const auto whole = [](double cells) {
        return std::copysign(std::ceil(std::abs(cells) - (0.5 + cell_tolerance)), cells);
    };
    const Vec2 cells{whole(way.x), whole(way.y)};
    if (cells == Vec2{}) return false;
    const Rect area = shifted(def.area, cells * def.cell_size);
    if (!(area.size().x * area.size().y > 0) || cells_across(area.size(), def.cell_size) != Vec2(size()))
        reject("the centre", "near enough to the origin for the grid to keep its size", center);
    navigator_->move(area, floor_to_cell(cells));
    return true;
}

std::uint64_t NavGrid::move_count() const {
    return navigator_->state.ground.move_count;
}

std::uint64_t NavGrid::fingerprint() const {
    const ApiCall call;
    return navigator_->obstacles().fingerprint();
}

Path NavGrid::find_path(Vec2 from, Vec2 to, const PathOptions& options) const {
    const ApiCall call;
    const PathQuery trip = checked_trip(from, to, options);
    const NodeMapping gauge = navigator_->state.ground.gauge(options.width);
    AStar& search = navigator_->scratch;
    if (!start_route(search, navigator_->obstacles(), gauge, trip)) return {};
    int unlimited = std::numeric_limits<int>::max();
    search.run(unlimited);
    return finish_route(search, gauge, trip);
}

bool NavGrid::reachable(Vec2 from, Vec2 to, double width) const {
    const ApiCall call;
    const PathQuery trip = checked_trip(from, to, {});
    const NodeMapping gauge = navigator_->state.ground.gauge(width);
    return reachability_of(navigator_->obstacles(), gauge, trip).status == PathStatus::found;
}

double NavGrid::highest_cost(Vec2 from, Vec2 to, double width) const {
    const ApiCall call;
    checked_trip(from, to, {});
    const NodeMapping gauge = navigator_->state.ground.gauge(width);
    return cost_factor(gauge.highest_along(*navigator_->obstacles().plane(gauge.span).cost_grid, from, to));
}

void NavGrid::request_path(Instance asker, Vec2 from, Vec2 to, const PathOptions& options,
                           std::string_view tag) {
    const ApiCall call;
    const PathQuery trip = checked_trip(from, to, options);
    navigator_->state.ground.gauge(options.width);  // checks it
    if (asker == Instance() || asker.layout() != navigator_->layout()) {
        fail(ErrorCode::invalid_argument, "the asker of a path must be an instance in the grid's layout");
    }
    navigator_->state.paths.request(asker, tag, trip);
}

bool NavGrid::path_pending(Instance asker, std::string_view tag) const {
    return asker.alive() && navigator_->state.paths.pending(asker, tag);
}

void NavGrid::cancel_path(Instance asker, std::string_view tag) {
    const ApiCall call;
    navigator_->state.paths.cancel(asker, tag);
}

void NavGrid::cancel_paths(Instance asker) {
    navigator_->state.paths.cancel_all(asker);
}

std::size_t NavGrid::pending_path_count() const {
    return navigator_->state.paths.size();
}

FlowStep NavGrid::flow(Vec2 from, Vec2 to, const PathOptions& options) {
    const ApiCall call;
    const PathQuery trip = checked_trip(from, to, options);
    const NodeMapping gauge = navigator_->state.ground.gauge(options.width);
    return navigator_->state.flows.ask(navigator_->obstacles(), gauge, trip);
}

void NavGrid::prepare_flow(Vec2 to, double width) {
    const ApiCall call;
    finite(to, "the goal");
    const NodeMapping gauge = navigator_->state.ground.gauge(width);
    navigator_->state.flows.prepare(navigator_->obstacles(), gauge, to, navigator_->scratch);
}

std::size_t NavGrid::flow_field_count() const {
    return navigator_->state.flows.size();
}

int NavGrid::budget() const {
    return definition().budget;
}

void NavGrid::set_budget(int nodes) {
    const ApiCall call;
    navigator_->state.ground.def.budget = checked_budget(nodes);
}

int NavGrid::budget_spent() const {
    return navigator_->state.spent;
}

Instance find_nav_grid(Layout layout) {
    const ApiCall call;
    Instance oldest;
    layout.each<NavGrid>([&](Instance instance, NavGrid&) {
        if (!oldest || instance < oldest) oldest = instance;
    });
    return oldest;
}

Subscription on_path(Instance asker, std::string_view tag, std::function<void(const Path&)> fn) {
    const ApiCall call;
    return asker.layout().state<PathAnswers>().subscribe(asker, tag, ignoring_source(std::move(fn)));
}

Subscription on_path(Layout layout, const Filter& filter, std::string_view tag,
                     std::function<void(Instance, const Path&)> fn) {
    const ApiCall call;
    return layout.state<PathAnswers>().subscribe(filter, tag, std::move(fn));
}

}  // namespace strata
