// Three Crossings: a battle for a valley. This file starts it, ends it and starts it again.
#include "games/kit/game_menu.hpp"
#include "games/tactics/hud.hpp"
#include "games/tactics/pilot.hpp"

namespace sandbox::tactics {

Battle::Battle(Layout level)
    : layout(level), catalog(level.engine().state<Catalog>()), style(level.engine().state<Style>()),
      campaign(level.state<Campaign>()), hands(level.state<Hands>()),
      floor(level.add_layer({.name = "floor", .collides = false})), field(level.layer("field")),
      air(level.add_layer({.name = "air"})), minimap(level.add_layer({.name = "minimap", .collides = false})),
      display(add_display_layer(level, "display")), cursor(add_display_layer(level, "cursor")),
      minimap_view{.camera = level.add_camera(), .target = minimap_box(level), .layers = {minimap}},
      terrain(find_nav_grid(level)), sparks(air.spawn(catalog.effect, {})),
      dust(air.spawn(catalog.effect, {})) {
    floor.move_below(field);
    field.set_y_sort(true);
    layout.each(catalog.keep, [&](Instance keep) { keep_gate = gate_of(keep); });
    layout.each(layout.engine().type("tactics.muster"), [&](Instance mark) { muster = mark.position(); });
    layout.each(layout.engine().type("tactics.crossing"),
                [&](Instance mark) { crossings.push_back(mark.position()); });
    layout.set_bounds(valley);
    layout.camera().set_zoom(hands.zoom);
    layout.camera().teleport(muster + Vec2{11 * cell, 0});
}

namespace {

void show_ending(const Battle& battle) {
    const Campaign& campaign = battle.campaign;
    const bool won = campaign.winner == Side::crown;
    const std::string tally = std::to_string(campaign.kills) + " slain and " +
                              std::to_string(campaign.losses) + " lost by wave " +
                              std::to_string(campaign.wave);
    open_menu(battle.layout, {won ? "Victory" : "Defeat", tally, {"Play again", "Quit"}, false});
    sound(battle, won ? battle.catalog.sounds.victory : battle.catalog.sounds.defeat);
}

class Tactics final : public Game {
public:
    explicit Tactics(const GameContext& context) : context_(context) {
        if (context.count > largest_army) {
            throw Error(ErrorCode::limit_exceeded,
                        "tactics: count is at most " + std::to_string(largest_army));
        }
        load_style(context);
        load_catalog(context);
        begin();
    }

    Layout layout() const override { return layout_; }
    Music music() const override { return battle().catalog.music; }

    GameReport report() const override {
        const Campaign& campaign = battle().campaign;
        const auto count = [&](const Filter& filter) { return static_cast<double>(layout_.count(filter)); };
        return {{"army", count(battle().catalog.of(Side::crown).troops)},
                {"horde", count(battle().catalog.of(Side::horde).troops)},
                {"selected", count(Filter::with<Selected>())},
                {"camps", count(Filter::with<Camp>())},
                {"gold", campaign.gold},
                {"wave", campaign.wave},
                {"path_orders", campaign.path_orders},
                {"flow_orders", campaign.flow_orders},
                {"walls_built", campaign.walls_built},
                {"walls_broken", campaign.walls_broken},
                {"turrets_built", campaign.turrets_built},
                {"turret_shots", campaign.turret_shots},
                {"kills", campaign.kills},
                {"losses", campaign.losses},
                {"won", campaign.winner == Side::crown ? 1 : 0},
                {"lost", campaign.winner == Side::horde ? 1 : 0}};
    }

private:
    const Battle& battle() const { return layout_.state<Battle>(); }

    void begin() {
        Engine& engine = context_.engine;
        const Layout old = std::exchange(layout_, restore_snapshot(engine, engine.state<Catalog>().level));
        const std::size_t army = context_.count == 0 ? usual_army : context_.count;
        battle().campaign.strength = static_cast<double>(army) / usual_army;
        layout_.on_tick([this](double dt) { step(dt); });
        on_choice(layout_, [this](const std::string& choice) {
            if (choice == "Quit") context_.quit();
            if (choice == "Play again" || choice == "Start again") begin();
        });
        add_weather(battle());
        add_marks(battle());
        add_hud(battle(), context_.autoplay);
        raise_army(battle(), army);
        run_troops(battle());
        run_combat(battle());
        run_horde(battle());
        if (context_.autoplay) add_pilot(battle());
        engine.go_to(layout_);
        if (old) engine.remove_layout(old);
    }

    void step(double dt) {
        if (menu_is_open(layout_)) return;
        Campaign& campaign = battle().campaign;
        campaign.gold += income * dt;
        read_commands(battle());
        if (campaign.winner) campaign.ending_in -= dt;
        if (campaign.ending_in <= 0) show_ending(battle());
    }

    GameContext context_;
    Layout layout_;
};

}  // namespace
}  // namespace sandbox::tactics

std::unique_ptr<sandbox::Game> sandbox::start_tactics(const GameContext& context) {
    return std::make_unique<tactics::Tactics>(context);
}
