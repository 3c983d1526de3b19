// A NavGrid in snapshots: its NavState, and none of its caches.
#include "navigation/saving.hpp"

#include "base/check.hpp"
#include "base/digest.hpp"
#include "navigation/navigator.hpp"

#include <strata/saving.hpp>

namespace strata {

namespace detail {

namespace {

void hash_costs(Archive& archive, const CostGrid& cost_grid) {
    std::uint64_t digest = cost_grid.digest();
    archive("costs", digest);
}

// Row by row, as runs of one cost.
void transfer_costs(Archive& archive, CostGrid& cost_grid) {
    if (archive.hashing()) return hash_costs(archive, cost_grid);
    std::vector<std::pair<NavCost, std::uint32_t>> runs;
    if (!archive.loading()) {
        cost_grid.all().each([&](glm::ivec2 cell) {
            if (runs.empty() || runs.back().first != cost_grid.at(cell))
                runs.emplace_back(cost_grid.at(cell), 0);
            ++runs.back().second;
        });
    }
    archive("costs", runs);
    if (!archive.loading()) return;

    auto run = runs.begin();
    cost_grid.all().each([&](glm::ivec2 cell) {
        if (run == runs.end() || run->second == 0) archive.refuse("there are too few");
        const double factor = static_cast<double>(run->first) / plain_cost;
        if (run->first != blocked_cost && (factor < NavGrid::min_cost || factor > NavGrid::max_cost))
            archive.refuse("one is out of range");
        cost_grid.set(cell, run->first);
        if (--run->second == 0) ++run;
    });
    if (run != runs.end()) archive.refuse("there are too many");
}

}  // namespace

// What it started from and how far it has got. Loading runs it that far again, so no save depends on how the
// open nodes are kept, and a damaged one cannot break their order.
void AStar::transfer(Archive& archive, glm::ivec2 size) {
    if (!archive.loading() && !active()) return;
    archive.record("search", [&] {
        std::shared_ptr<CostGrid> shared;
        if (archive.hashing()) {
            hash_costs(archive, *cost_grid_);
        } else {
            shared = std::make_shared<CostGrid>(archive.loading() ? CostGrid(size, plain_cost) : *cost_grid_);
            transfer_costs(archive, *shared);
        }
        std::vector<NavNode> sources(marked_.begin(),
                                     marked_.begin() + static_cast<std::ptrdiff_t>(source_count_));
        archive("cheapest", cheapest_);
        archive("sources", sources);
        archive("targets", targets_);
        archive("nodes", nodes_);
        if (!archive.loading()) return;

        const CostGrid& cost_grid = *shared;
        const auto is_free = [&](NavNode node) {
            return node < cost_grid.costs.size() && cost_grid.costs[node] != blocked_cost;
        };
        if (!std::ranges::all_of(sources, is_free) || !std::ranges::all_of(targets_, is_free) ||
            !std::ranges::is_sorted(targets_) || cheapest_ < NavGrid::min_cost * plain_cost ||
            cheapest_ > std::ranges::min(cost_grid.costs)) {
            archive.refuse("it does not fit its grid");
        }
        const auto run_afresh = [&](int allowance) {
            start(shared, cheapest_, sources, targets_);
            run(allowance);
        };
        const int searched = nodes_;
        if (has_targets()) {
            run_afresh(std::numeric_limits<int>::max());
            if (!best_target_) archive.refuse("it cannot reach its goal");
        }
        run_afresh(searched);
    });
}

void PathQueue::transfer(Archive& archive, const NavCosts& ground) {
    auto next = requests_.begin();
    archive.records("requests", requests_.size(), [&](std::size_t) {
        Request each = archive.loading() ? Request{} : (next++)->second;
        archive("asker", each.name.first);
        archive("tag", each.name.second);
        archive("from", each.trip.from);
        archive("to", each.trip.to);
        archive("options", each.trip.options);
        if (!archive.loading()) return;
        finite(each.trip.from, "the start");
        finite(each.trip.to, "the goal");
        ground.gauge(each.trip.options.width);  // checks it
        request(each.name.first, each.name.second, each.trip);
    });
    search_.transfer(archive, ground.costs.size);
    if (search_.active() && (requests_.empty() || !search_.has_targets()))
        archive.refuse("a search is for no request");
    if (!search_.active()) return;
    archive("searched_corner", searched_corner_, std::nullopt);
    finite(searched_corner_.value_or(Vec2{}), "a grid's corner");
}

void FlowFields::transfer(Archive& archive, const CostGrid& ground) {
    auto next = fields_.begin();
    archive.records("fields", fields_.size(), [&](std::size_t) {
        Field loaded;
        Field& field = archive.loading() ? loaded : (next++)->second;
        std::string moves;
        if (!archive.hashing() || !field.digest) moves.assign(field.moves.begin(), field.moves.end());
        archive("span", field.span);
        archive("cell", field.goal.cell);
        archive("ideal", field.goal.ideal);
        if (archive.hashing() && !field.digest) {
            Digest digest;
            digest.add(moves);
            field.digest = digest.value();
        }
        archive.hashing() ? archive("moves", field.digest) : archive("moves", moves);
        archive("fingerprint", field.fingerprint);
        archive("place", field.place);
        archive("idle_ticks", field.idle_ticks);
        if (!archive.loading()) return;
        if (field.span < 1 || field.span > NavGrid::max_span ||
            (!moves.empty() && moves.size() != ground.costs.size()) ||
            field.goal.cell != floor_to_cell(field.goal.cell) ||
            field.goal.ideal != floor_to_cell(field.goal.ideal) ||
            field.idle_ticks > NavGrid::flow_lifetime_ticks) {
            archive.refuse("a flow field does not fit its grid");
        }
        field.moves.assign(moves.begin(), moves.end());
        fields_[key_of(field)] = field;
    });
    archive("next_place", next_place_);
    search_.transfer(archive, ground.size);
    if (!search_.active()) return;
    archive("searched", searched_);
    archive("searched_fingerprint", searched_fingerprint_);
    archive("moved_in_search", moved_in_search_, {});
    if (moved_in_search_ != floor_to_cell(moved_in_search_)) archive.refuse("it is out of range");
    if (!fields_.contains(searched_)) archive.refuse("a search is for no flow field");
}

void register_navigation_saving(Engine& engine) {
    register_component<NavGrid>(engine, "strata.NavGrid");
    register_state<PathAnswers>(engine, "strata.PathAnswers");
}

}  // namespace detail

void PathOptions::fields(Archive& archive) {
    archive("width", width);
    archive("partial", partial);
    archive("smooth", smooth);
}

void Path::fields(Archive& archive) {
    archive("status", status);
    archive("points", points);
    archive("cost", cost);
    archive("nodes", nodes);
}

void NavGrid::fields(Archive& archive) {
    NavGridDef def = definition();
    archive("area", def.area);
    archive("cell_size", def.cell_size);
    archive("budget", def.budget);
    if (archive.loading()) {
        *this = NavGrid(def);
        navigator_->attach(
            archive.layout());  // now, since another component's hook may ask it before its own runs
    }

    detail::NavState& state = navigator_->state;
    detail::transfer_costs(archive, state.ground.costs);
    archive("move_count", state.ground.move_count, 0);
    archive.record("paths", [&] { state.paths.transfer(archive, state.ground); });
    archive.record("flows", [&] { state.flows.transfer(archive, state.ground.costs); });
    archive("flows_first", state.flows_first);
    archive("spent", state.spent);
}

}  // namespace strata
