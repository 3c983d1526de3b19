/// @file
/// Finding ways around solids.
#pragma once

#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/filter.hpp>
#include <strata/instance.hpp>
#include <strata/subscription.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string_view>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

namespace detail {
class Navigator;
}

/// Options for NavGrid.
struct NavGridDef {
    Rect area{};            ///< In world coordinates. It is rounded up to whole cells, right and down.
    double cell_size = 30;  ///< In pixels. Positive.
    int budget = 20'000;    ///< The nodes that queued work may search in one tick. Positive.
};
template <> inline constexpr bool detail::only_describes_a_component<NavGridDef> = true;

/// Who is going, and what will do.
struct PathOptions {
    double width = 0;      ///< The side of the unit's square, in pixels. It needs that many whole cells.
    bool partial = false;  ///< Whether to go as near as possible to a goal that cannot be reached.
    bool smooth = true;    ///< Whether to take straight short cuts. False goes through every cell's middle.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
};

/// How far a way leads.
enum class PathStatus {
    none,     ///< There is no way.
    partial,  ///< To the reachable cell that is nearest to the goal.
    found,    ///< To the goal, or to where the unit's cells cover it if a wall is too close.
};

/// A way for the middle of a unit.
struct Path {
    PathStatus status = PathStatus::none;  ///< How far it leads.
    std::vector<Vec2> points{};            ///< The start comes first. Empty if there is no way.
    double cost = 0;                       ///< Pixels times costs, from cell to cell, before smoothing.
    int nodes = 0;                         ///< How many the search took.

    /// Whether there is a way, even a partial one.
    explicit operator bool() const { return status != PathStatus::none; }
    /// Along the points, in pixels.
    double length() const;
    void fields(Archive& archive);
    bool operator==(const Path&) const = default;
};

/// What a flow field tells one unit.
struct FlowStep {
    PathStatus status = PathStatus::none;  ///< How far the way leads.
    bool ready = false;                    ///< False if there is no way, or the field does not know it yet.
    Vec2 toward{};                         ///< Where to head in a straight line, if ready.
    bool last = false;                     ///< Whether the way ends there.
};

/// A component that maps the `Solid`s of a part of its layout, and finds ways among them. Its instance only
/// gives it a lifetime, and a layout may have several.
///
/// A cell is blocked while a solid overlaps it, on a layer that has the world's coordinates. Every call sees
/// the solids as they are, and pays only for those that have changed. Units move in eight directions and cut
/// no corners. One that starts in a blocked cell first steps to the nearest free cell in sight.
///
/// NaN, infinity and a negative width throw `invalid_argument`, as does a question about solids before the
/// grid is on an instance. A unit wider than `max_span` cells throws `limit_exceeded`.
class NavGrid {
public:
    /// The most cells in a grid, such as 2,048 by 2,048, and along one side.
    static constexpr int max_cells = 1 << 22;
    static constexpr int max_side = 1 << 15;
    /// The widest unit, in cells.
    static constexpr int max_span = 16;
    /// The range of costs, and the one beyond it that nothing crosses.
    static constexpr double min_cost = 0.1;
    static constexpr double max_cost = 100;
    static constexpr double impassable = std::numeric_limits<double>::infinity();
    /// A flow field is freed when nobody has asked for it in this many ticks.
    static constexpr int flow_lifetime_ticks = 120;

    /// Throws `invalid_argument` for an empty area or a bad number, and `limit_exceeded` for too many cells.
    explicit NavGrid(const NavGridDef& def);
    NavGrid(const NavGrid& other);
    NavGrid(NavGrid&& other) noexcept;
    NavGrid& operator=(NavGrid other) noexcept;
    ~NavGrid();

    /// The engine's hooks: see component.hpp.
    static void install(Layout layout);
    static constexpr bool never_sleeps = true;

    /// @name Cells
    /// @{

    /// What it was made with, as changed since.
    const NavGridDef& definition() const;
    /// How many cells it has each way.
    glm::ivec2 size() const;
    /// The cell at a point. Outside the area, it is one just beyond the edge.
    glm::ivec2 cell_at(Vec2 point) const;
    /// The middle of a cell.
    Vec2 cell_center(glm::ivec2 cell) const;
    /// Whether a cell is overlapped by a solid, impassable or outside the grid.
    bool blocked(glm::ivec2 cell) const;

    /// The factor on distances in a cell, whatever solids are there. It starts at 1, and is `impassable`
    /// outside the grid. A wide unit pays the highest cost under it.
    double cost(glm::ivec2 cell) const;
    /// Sets it, to the nearest hundredth, in each cell that a region overlaps.
    void set_cost(Rect region, double cost);

    /// A point is no cell: see `cell_at`.
    template <std::floating_point F> Vec2 cell_center(glm::vec<2, F>) const = delete;
    template <std::floating_point F> bool blocked(glm::vec<2, F>) const = delete;
    template <std::floating_point F> double cost(glm::vec<2, F>) const = delete;

    /// Moves the area by whole cells, until its middle is within half a cell of a point, and returns whether
    /// it has moved. Cells that stay inside keep their costs, and new ones cost 1. Queued work and followers
    /// go on. Throws `invalid_argument` for a point so far away that rounding would change the grid's size.
    bool move_to(Vec2 center);
    /// How many of those calls have moved it.
    std::uint64_t move_count() const;

    /// A digest of where it is, what is blocked and what the rest costs. While it stays the same, so do all
    /// ways.
    std::uint64_t fingerprint() const;

    /// @}
    /// @name Answers at once
    /// These are outside the budget, and change nothing.
    /// @{

    /// The cheapest way. A goal that cannot be reached is refused without a search.
    Path find_path(Vec2 from, Vec2 to, const PathOptions& options = {}) const;
    /// Whether `find_path` would find the goal.
    bool reachable(Vec2 from, Vec2 to, double width = 0) const;
    /// The highest cost that a unit meets on a straight line; `impassable` if it is blocked.
    double highest_cost(Vec2 from, Vec2 to, double width = 0) const;

    /// @}
    /// @name Queued work
    /// It runs in Phase::movement at order -750. Paths and flow fields share the budget equally.
    /// @{

    /// Queues a search, whose answer goes to `on_path` and is right for the grid as it was when the search
    /// began. It replaces the asker's request of the same tag and keeps that one's place; it is dropped if
    /// the asker is destroyed. Throws `invalid_argument` for an asker of another layout.
    void request_path(Instance asker, Vec2 from, Vec2 to, const PathOptions& options = {},
                      std::string_view tag = {});
    /// Whether such a request awaits its answer.
    bool path_pending(Instance asker, std::string_view tag = {}) const;
    /// Drops it, if there is one.
    void cancel_path(Instance asker, std::string_view tag = {});
    /// The same for all of an asker's requests.
    void cancel_paths(Instance asker);
    /// How many requests are queued.
    std::size_t pending_path_count() const;

    /// Asks the flow field that is shared by all units with this goal and width. The field is queued if it is
    /// new or the grid has changed; meanwhile the old one serves those whose next steps are still free.
    FlowStep flow(Vec2 from, Vec2 to, const PathOptions& options = {});
    /// Brings that field up to date at once, outside the budget.
    void prepare_flow(Vec2 to, double width = 0);
    /// How many fields are kept.
    std::size_t flow_field_count() const;

    /// See NavGridDef.
    int budget() const;
    void set_budget(int nodes);
    /// How much of it the latest tick spent.
    int budget_spent() const;

    /// @}

private:
    friend class Archive;
    NavGrid() : NavGrid({.area = {{0, 0}, {1, 1}}}) {}
    void fields(Archive& archive);

    std::unique_ptr<detail::Navigator> navigator_;
};

/// The oldest living instance that has a NavGrid; null if there is none.
Instance find_nav_grid(Layout layout);

/// Fires with the answer to each of an asker's requests of a tag. An empty tag stands for any.
Subscription on_path(Instance asker, std::string_view tag, std::function<void(const Path&)> fn);
/// The same for every asker that passes a filter.
Subscription on_path(Layout layout, const Filter& filter, std::string_view tag,
                     std::function<void(Instance, const Path&)> fn);

}  // namespace STRATA_ONE_PER_PROGRAM strata
