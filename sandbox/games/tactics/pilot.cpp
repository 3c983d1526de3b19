// The pilot's plan: wall off the flanks, hold the middle pass with turrets, and then march on the camps.
#include "games/tactics/pilot.hpp"

#include "games/kit/game_menu.hpp"
#include "games/tactics/gestures.hpp"

namespace sandbox::tactics {
namespace {

constexpr double assault_time = 95;

// The middle of a cell of the map.
constexpr Vec2 spot(double column, double row) {
    return {(column + 0.5) * cell, (row + 0.5) * cell};
}

constexpr Vec2 pass = spot(36, 28);
constexpr std::array turret_spots{spot(37, 24), spot(37, 33), spot(35, 25),
                                  spot(35, 32), spot(33, 24), spot(33, 33)};

class Pilot {
public:
    explicit Pilot(const Battle& battle) : battle_(battle), hand_(battle) { open(); }

    void tick() {
        const bool in_menu = menu_is_open(battle_.layout);
        if (in_menu != std::exchange(in_menu_, in_menu)) hand_.drop();
        if (hand_.idle()) plan();
        hand_.tick();
    }

private:
    void open() {
        // A few knights ride out along paths, and the rest fill the pass along a flow field.
        hand_.wait(200);
        hand_.drag(battle_.muster + Vec2{186, -40}, battle_.muster + Vec2{240, 48});
        hand_.click_minimap(spot(42, 17), MouseButton::right);
        hand_.wait(110);
        hand_.click_minimap(pass);
        hand_.click_button(Command::wall);
        hand_.drag(spot(39, 22), spot(39, 25));
        hand_.drag(spot(39, 35), spot(39, 32));
        hand_.click_button(Command::turret);
        for (std::size_t index = 0; index < 2; ++index) hand_.click(turret_spots.at(index));
        hand_.tap(MouseButton::right);
        hand_.zoom_to(1);
        hand_.drag(spot(14, 20), spot(41, 35));
        hand_.click(pass - Vec2{4 * cell, 0}, MouseButton::right);
        hand_.tap(Key::digit_1);
        hand_.click_minimap(spot(34, 10));
        hand_.drag(spot(35, 4), spot(35, 17));
        hand_.click_minimap(spot(34, 46));
        hand_.drag(spot(35, 40), spot(35, 52));
        hand_.tap(MouseButton::right);
    }

    void plan() {
        if (in_menu_) {
            // A pause is the onlooker's to end.
            hand_.wait(240);
            if (battle_.campaign.winner) hand_.tap(Key::enter);
        } else if (battle_.campaign.winner) {
            hand_.wait(30);
        } else if (battle_.layout.time() < assault_time) {
            defend();
        } else {
            attack();
        }
    }

    void defend() {
        const Instance intruder = nearest_of(battle_.catalog.of(Side::horde).troops, battle_.keep_gate);
        const bool is_through = intruder && intruder.position().x < pass.x - 5 * cell;
        const Vec2 front = is_through ? intruder.position() : pass + Vec2{3 * cell, 0};
        look_at(front);
        if (!is_through) add_turret();
        if (is_through || ++rounds_ % 4 == 0) {
            // Whoever stands at the back goes forward.
            const Vec2 back = is_through ? front + Vec2{7 * cell, 0} : front - Vec2{9 * cell, 0};
            hand_.drag(back - Vec2{60, 80}, back + Vec2{60, 50});
            hand_.click(front - Vec2{3 * cell, 0}, MouseButton::right);
        }
        if (battle_.campaign.gold >= turret_price + recruit_price) hand_.click_button(Command::recruit);
        hand_.wait(150);
    }

    void attack() {
        const bool is_new = !target_;
        if (is_new) target_ = nearest_of(Filter::with<Camp>(), {valley.max.x, pass.y});
        const Instance camp = target_;
        for (int times = static_cast<int>(battle_.campaign.gold) / recruit_price; times > 0; --times)
            hand_.tap(Key::digit_4);
        if (is_new || ++rounds_ % 6 == 0) {
            hand_.tap(Key::q);
            hand_.click_minimap(gate_of(camp), MouseButton::right);
        }
        if (const auto fight = thick_of_the_fight()) look_at(*fight);
        hand_.wait(150);
    }

    void add_turret() {
        if (battle_.campaign.gold < turret_price) return;
        for (const Vec2 site : turret_spots) {
            if (!obstacle_at(battle_, site).empty()) continue;
            hand_.tap(Key::digit_2);
            hand_.click(site);
            hand_.tap(MouseButton::right);
            return;
        }
    }

    void look_at(Vec2 point) {
        if (glm::distance(battle_.layout.camera().center(), point) > 3 * cell) hand_.click_minimap(point);
        hand_.zoom_to(2);
    }

    Instance nearest_of(const Filter& filter, Vec2 point) const {
        return battle_.layout.nearest(point, filter);
    }

    // The foe that is nearest to the middle of all who are fighting.
    std::optional<Vec2> thick_of_the_fight() const {
        Vec2 sum{};
        double count = 0;
        battle_.layout.each<Troop>(battle_.catalog.of(Side::crown).troops, [&](Instance, const Troop& troop) {
            if (!troop.foe) return;
            sum += troop.foe.position();
            ++count;
        });
        if (count == 0) return std::nullopt;
        const Instance foe = nearest_of(battle_.catalog.of(Side::horde).everything, sum / count);
        return foe ? foe.position() : sum / count;
    }

    const Battle& battle_;
    Gestures hand_;
    Instance target_;
    int rounds_ = 0;
    bool in_menu_ = false;
};

}  // namespace

void add_pilot(const Battle& battle) {
    battle.input().release_all();
    battle.input().move_pointer(Vec2(battle.layout.engine().config().viewport) * 0.6);
    battle.layout.on_tick([pilot = std::make_shared<Pilot>(battle)](double /*dt*/) { pilot->tick(); },
                          Phase::late);
}

}  // namespace sandbox::tactics
