// Plays the game by looking at it and pressing what a player would.
#include "games/kit/game_menu.hpp"
#include "games/survivors/offer.hpp"

#include <cmath>

namespace sandbox::survivors {
namespace {

class Pilot {
public:
    explicit Pilot(const Night& night) : night_(night), input_(night.layout.engine().input()) {}

    void operator()(double /*dt*/) {
        ++ticks_;
        if (night_.layout.time_scale() == 0) return work_menus();
        waited_ = 0;
        if (ticks_ % 4 != 0) return;
        look_around();
        Vec2 best{};
        double best_worth = worth_of({});
        for (int degrees = 0; degrees < 360; degrees += 20) {
            const double worth = worth_of(heading(degrees));
            if (worth <= best_worth) continue;
            best = heading(degrees);
            best_worth = worth;
        }
        way_ = best;
        input_.drive("survivors.move", way_);
    }

private:
    struct Threat {
        Vec2 offset, velocity;
        double berth;  // how far to keep from it
    };

    void tap(std::string_view action) const {
        input_.press(action);
        input_.release(action);
    }

    // Slowly enough to be watched. It favours spells over comforts, and its heart when it is hurt.
    void work_menus() {
        ++waited_;
        if (menu_is_open(night_.layout) && !night_.playing() && waited_ == 300) tap("menu.confirm");
        if (waited_ % 20 != 0) return;
        const Progress& progress = night_.progress;
        const auto appeal = [&](Gift gift) {
            if (gift == Gift::heart && progress.health < 60) return 10;
            return (gift <= Gift::nova ? 3 : 0) - progress.rank(gift);
        };
        const Layout menu = menu_of(night_.layout);
        if (!menu || menu.count<Card>() == 0) return;
        Instance best;
        menu.each<const Card>([&](Instance instance, const Card& card) {
            if (!best || appeal(card.gift) > appeal(best.get<Card>().gift)) best = instance;
        });
        tap(focused_widget(menu) == best ? "menu.confirm" : "menu.down");
    }

    void look_around() {
        const Layout layout = night_.layout;
        const Vec2 here = night_.witch.position();
        threats_.clear();
        layout.query_circle(here, 75, night_.cast.horde, [&](Instance instance) {
            const auto& monster = instance.get<Monster>();
            threats_.push_back({instance.position() - here,
                                direction(instance.position(), here) * monster.speed,
                                breeds.at(monster.breed).radius + 17});
        });
        layout.query_circle(here, 110, night_.cast.hex, [&](Instance hex) {
            const auto& flight = hex.get<Bullet>();
            threats_.push_back({hex.position() + Vec2{0, 3} - here, flight.direction * flight.speed, 18});
        });

        // Loot beckons, the nearer the more, and so does the middle of the graveyard.
        lure_ = -here / 1500.0;
        const bool hurt = night_.progress.health < night_.progress.full_health() - 25;
        Instance prize = hurt ? layout.nearest(here, night_.cast.heart, 200) : Instance{};
        if (!prize) prize = layout.nearest(here, night_.cast.gem, 220);
        if (prize && arena.contains(prize.position())) lure_ += direction(here, prize.position());
    }

    // What it would be like to walk one way for the next moments.
    double worth_of(Vec2 way) const {
        const Vec2 velocity = way * night_.witch.get<TopDown>().max_speed;
        double worth = glm::dot(way, lure_) + 0.3 * glm::dot(way, way_);
        for (const Threat& threat : threats_) {
            const Vec2 closing = velocity - threat.velocity;
            const double when =
                std::clamp(glm::dot(threat.offset, closing) / (glm::dot(closing, closing) + 1), 0.1, 0.7);
            const double miss = glm::length(threat.offset - closing * when);
            if (miss < threat.berth) worth -= 6 * (1 - miss / threat.berth) * (1.2 - when);
        }
        const bool blocked = night_.witch.sweep(way * 14.0, night_.cast.obstacle) ||
                             !arena.contains(night_.witch.position() + way * 40.0);
        return blocked ? worth - 5 : worth;
    }

    const Night& night_;
    Input input_;
    int ticks_ = 0;
    int waited_ = 0;  // ticks in a menu
    Vec2 way_{};
    Vec2 lure_{};
    std::vector<Threat> threats_;
};

}  // namespace

void start_pilot(const Night& night) {
    night.layout.on_tick(Pilot(night), Phase::late, 2000);
}

}  // namespace sandbox::survivors
