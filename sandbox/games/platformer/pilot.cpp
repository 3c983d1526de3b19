// Plays the game as a player does, by looking and pressing. It knows no route and remembers nothing: it runs
// to the right, jumps when something is in the way, and in the air steers for the farthest safe place.
#include "games/kit/game_menu.hpp"
#include "games/platformer/world.hpp"

#include <cmath>
#include <numbers>

namespace sandbox::fox {
namespace {

struct Landing {
    Vec2 at;
    double seconds;
};

class Pilot {
public:
    explicit Pilot(Layout layout)
        : layout_(layout), types_(assets_of(layout).types), hero_(layout.state<Progress>().hero),
          legs_(hero_.get<Platformer>()), feet_(hero_.position()) {}

    // How far to push the stick, and whether to hold the button.
    std::pair<double, bool> decide() const {
        if (!legs_.on_floor() || legs_.velocity.y < 0) {
            const std::optional<Landing> aim = best_landing(legs_.velocity.y);
            const double speed = aim ? (aim->at.x - feet_.x) / std::max(aim->seconds, 0.05) : legs_.max_speed;
            return {std::clamp(speed / legs_.max_speed, -1.0, 1.0), legs_.velocity.y < 0};
        }
        const bool must_jump = blocked();
        if (!must_jump && !wants_to_jump()) return {1, false};
        const std::optional<Landing> aim = best_landing(-legs_.jump_speed);
        const bool gains = aim && (aim->at.x > feet_.x + 30 || aim->at.y < feet_.y - 12);
        return {gains || !must_jump ? 1 : 0, gains && !layout_.engine().input().down(jump_action)};
    }

private:
    bool finds(const Filter& filter, Vec2 around, const Rect& box) const {
        bool found = false;
        layout_.query_rect({around + box.min, around + box.max}, filter, [&](Instance) { found = true; });
        return found;
    }

    bool blocked() const {
        const Rect step{{9, -12}, {10, 18}};
        const auto wall = hero_.sweep({20, 0}, Filter::with<Solid>(), {.offset = {0, -2}});
        const bool edge = !finds(types_.tiles, feet_, step) && !finds(types_.raft, feet_, step);
        return edge || (wall && wall->normal.x < -0.9) || finds(types_.thorns, feet_, {{0, -12}, {20, 12}});
    }

    bool wants_to_jump() const {
        return finds(types_.enemies, feet_, {{0, -50}, {62, 4}}) ||
               finds(types_.seed, feet_, {{0, -22}, {56, 0}}) ||
               (finds(types_.coin, feet_, {{16, -62}, {20, -36}}) &&
                !finds(types_.toadstool, feet_, {{0, -8}, {60, 0}}));
    }

    // Seconds until it comes down to a height, if it gets up there.
    std::optional<double> flight_time(double fall_speed, double y) const {
        const double square = fall_speed * fall_speed + 2 * legs_.gravity * (y - feet_.y);
        if (square < (fall_speed < 0 ? 6 * legs_.gravity : fall_speed * fall_speed)) return {};
        return (std::sqrt(square) - fall_speed) / legs_.gravity;
    }

    bool in_reach(double x, double seconds) const {
        const auto farthest = [&](double speed) {
            const double push = legs_.acceleration * legs_.air_control;
            const double speeding_up = std::min((legs_.max_speed - speed) / push, seconds);
            return (speed + push * speeding_up / 2) * speeding_up + legs_.max_speed * (seconds - speeding_up);
        };
        return x - feet_.x < farthest(legs_.velocity.x) + 2 && feet_.x - x < farthest(-legs_.velocity.x) + 2;
    }

    bool safe(Vec2 spot) const {
        const Rect room{{-14, -20}, {14, 4}};
        return finds(types_.tiles, spot, {{-8, 0}, {-7, 10}}) &&
               finds(types_.tiles, spot, {{7, 0}, {8, 10}}) &&
               !finds(Filter::with<Solid>(), spot, {{-5, -20}, {5, -6}}) &&
               !finds(types_.thorns, spot, room) && !finds(types_.water, spot, room);
    }

    std::optional<Landing> on_ground(double fall_speed) const {
        const double apex =
            feet_.y - (fall_speed < 0 ? fall_speed * fall_speed / (2 * legs_.gravity) - 4 : 0.5);
        for (int column = 18; column > -8; --column) {
            const double x = 8 * (std::floor(feet_.x / 8) + column) + 1;
            const auto hit =
                layout_.raycast({x, std::min(apex, feet_.y - 0.5)}, {x, feet_.y + 130}, types_.tiles);
            const auto seconds = hit ? flight_time(fall_speed, hit->point.y) : std::nullopt;
            if (hit && seconds && in_reach(x, *seconds) && safe(hit->point))
                return Landing{hit->point, *seconds};
        }
        return {};
    }

    // Where the top of a raft or an enemy will be.
    static Vec2 top_after(Instance thing, double seconds) {
        Vec2 top{thing.position().x, thing.shape_bounds().min.y};
        if (const auto* legs = thing.find<Platformer>()) top.x += legs->velocity.x * seconds / 2;
        if (const auto* wave = thing.find<Sine>()) {
            const double then = wave->magnitude *
                                portable::sin(2 * std::numbers::pi * (wave->phase + seconds / wave->period));
            top[wave->property == SineProperty::x ? 0 : 1] += then - wave->value;
        }
        return top;
    }

    std::optional<Landing> on_top_of(const Filter& things, double fall_speed) const {
        std::optional<Landing> best;
        layout_.query_rect({feet_ - Vec2{40, 90}, feet_ + Vec2{160, 110}}, things, [&](Instance thing) {
            Landing guess{top_after(thing, 0), 0};
            for (int refinement = 0; refinement < 3; ++refinement) {
                const auto seconds = flight_time(fall_speed, guess.at.y);
                if (!seconds) return;
                guess = {top_after(thing, *seconds), *seconds};
            }
            const double slack = thing.shape_bounds().size().x / 3;
            const double nearest = std::clamp(feet_.x, guess.at.x - slack, guess.at.x + slack);
            if (in_reach(nearest, guess.seconds) && (!best || guess.at.x > best->at.x)) best = guess;
        });
        return best;
    }

    std::optional<Landing> best_landing(double fall_speed) const {
        if (const auto enemy = on_top_of(types_.enemies, fall_speed)) return enemy;
        const auto ground = on_ground(fall_speed), raft = on_top_of(types_.raft, fall_speed);
        return raft && (!ground || raft->at.x > ground->at.x) ? raft : ground;
    }

    Layout layout_;
    const Types& types_;
    Instance hero_;
    const Platformer& legs_;
    Vec2 feet_;
};

}  // namespace

void run_pilot(Layout layout) {
    const Input input = layout.engine().input();
    const auto& progress = layout.state<Progress>();
    layout.on_tick(
        [=, &progress](double) {
            const bool playing = !menu_is_open(layout) && !progress.won && progress.hero.collides();
            const auto [stick, jump] = playing ? Pilot(layout).decide() : std::pair{0.0, false};
            input.drive(move_action, Vec2{stick, 0});
            input.drive(jump_action, jump ? 1 : 0);
            if (progress.hearts == 0 && menu_is_open(layout)) {  // other menus are the watcher's
                input.press("menu.confirm");
                input.release("menu.confirm");
            }
        },
        Phase::late, 2000);
}

}  // namespace sandbox::fox
