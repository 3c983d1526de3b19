// Autoplay: it heads east by the dog's grid, turns aside where it cannot, and works at what it passes.
#include "games/kit/game_menu.hpp"
#include "games/open_world/world.hpp"

namespace sandbox::wilds {
namespace {

class Pilot {
public:
    Pilot(Layout layout, std::size_t most_changes) : layout_(layout), most_changes_(most_changes) {}

    void operator()(double /*dt*/) {
        const Input input = layout_.engine().input();
        if (const char* const action = std::exchange(held_, nullptr)) input.release(action);
        ++ticks_;
        menu_ticks_ = menu_is_open(layout_) ? menu_ticks_ + 1 : 0;
        if (menu_ticks_ > 0) {
            if (menu_ticks_ % 120 == 0) press("menu.confirm");
            return;
        }
        if (ticks_ >= leg_ends_ || (way_.empty() && !(chore_ && chore_.collides()))) plan();
        input.drive(move_action, steer());
        if (works() && ticks_ % 15 == 0) work();
    }

private:
    Instance hero() const { return layout_.state<Journey>().hero; }
    bool works() const {
        return most_changes_ == 0 || std::cmp_less(layout_.state<Journey>().changes, most_changes_);
    }
    void press(const char* action) { layout_.engine().input().press(held_ = action); }

    // Every other leg is a chore, if there is one at hand.
    void plan() {
        const Assets& assets = assets_of(layout_);
        const Vec2 here = hero().position();
        const bool had_a_chore = std::exchange(chore_, {}) != Instance();
        if (works() && !had_a_chore)
            chore_ = layout_.nearest(here, Filter::any_of({assets.coins, assets.trees, assets.boulders}), 70);
        leg_ends_ = ticks_ + 200;
        if (chore_) {
            way_ = way_to(chore_.position());
        } else {
            for (int turns = 0; turns < 8; ++turns, bearing_ += 45) {
                way_ = way_to(here + heading(bearing_) * 140.0);
                if (!way_.empty() && portable::distance(way_.front(), here) > 90) break;
            }
            bearing_ = std::remainder(bearing_, 360);
            bearing_ -= std::clamp(bearing_, -15.0, 15.0);
        }
    }

    // From its end to its start. One that changes nothing goes round coins and crates.
    std::vector<Vec2> way_to(Vec2 goal) const {
        auto& grid = find_nav_grid(layout_).get<NavGrid>();
        const Rect area = grid.definition().area;
        const Assets& assets = assets_of(layout_);
        if (!works()) {
            layout_.query_rect(area, Filter::any_of({assets.coins, assets.crates}), [&](Instance thing) {
                grid.set_cost(Rect::around(thing.position(), {24, 22}), NavGrid::impassable);
            });
        }
        const Path path = grid.find_path(hero().position(), goal, {.width = 8, .partial = true});
        return {path.points.rbegin(), path.points.rend()};
    }

    Vec2 steer() {
        const Vec2 here = hero().position();
        while (!way_.empty() && portable::distance(way_.back(), here) < 3) way_.pop_back();
        if (way_.empty() && !chore_) return {};
        const Vec2 ahead = (way_.empty() ? chore_.position() : way_.back()) - here;
        return ahead / std::max(portable::length(ahead), 1.0);
    }

    void work() {
        if (chore_ && portable::distance(chore_.position(), hero().position()) < 20) {
            if (!chore_.is(assets_of(layout_).coins)) press(strike_action);
        } else if (ticks_ % 600 == 0) {
            press(fire_action);
        } else if (ticks_ % 420 == 0) {
            press(ticks_ % 840 == 0 ? plank_action : dig_action);
        }
    }

    Layout layout_;
    std::size_t most_changes_;
    int ticks_ = 0, menu_ticks_ = 0, leg_ends_ = 0;
    double bearing_ = 0;
    std::vector<Vec2> way_;
    Instance chore_;
    const char* held_ = nullptr;
};

}  // namespace

void run_pilot(Layout layout, std::size_t most_changes) {
    layout.on_tick(Pilot(layout, most_changes), Phase::late);
}

}  // namespace sandbox::wilds
