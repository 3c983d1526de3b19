// The open world: starting, pausing, saving and continuing. world.hpp is the map of the rest.
#include "games/kit/game_menu.hpp"
#include "games/kit/save_slot.hpp"
#include "games/open_world/world.hpp"

namespace sandbox::wilds {
namespace {

Layout set_out(Engine& engine) {
    const Layout layout = engine.add_layout({.name = "open-world", .background = ink::night});
    layout.add_layer({.name = "ground", .pixel_snap = true, .lit = true});
    layout.add_layer({.name = "shadows", .opacity = 0.3, .collides = false, .pixel_snap = true});
    layout.add_layer({.name = "things", .y_sort = true, .pixel_snap = true, .lit = true});
    const Layer lights = layout.add_layer({.name = "lights", .collides = false});
    layout.add_layer({.name = "borders", .collides = false, .visible = false});
    layout.camera().set_zoom(2);
    layout.camera().teleport({0, 0});

    const Instance chips = layout.state<Journey>().chips = lights.spawn(assets_of(layout).prop, {0, 0});
    chips.add(Resident{.sleeps = false});
    chips.add(ParticleEmitter({.max_particles = 60,
                               .speed = {20, 60},
                               .gravity = {0, 160},
                               .lifetime = {0.2, 0.45},
                               .size = 2,
                               .end_size = 1}));
    add_hero(layout);
    add_dog(layout);
    add_hud(layout);
    add_campfire(layout, {32, 0});
    add_stream(layout, land_name).fill();
    return layout;
}

class OpenWorld final : public Game {
public:
    explicit OpenWorld(const GameContext& context) : context_(context), slot_(context.save_file) {
        load_assets(context_);
        const SaveSlot::Loaded found =
            slot_.load(context_.engine, [](Layout loaded) { return loaded.state<Journey>().hero.alive(); });
        enter(found.layout ? found.layout : set_out(context_.engine));
        greet(layout_, found);
    }

    Layout layout() const override { return layout_; }
    Music music() const override { return assets_of(layout_).music; }

    GameReport report() const override {
        const auto& journey = layout_.state<Journey>();
        const Stream stream = find_stream(layout_);
        return {{"wood", journey.wood},
                {"stone", journey.stone},
                {"coins", journey.coins},
                {"changes", journey.changes},
                {"walked", std::floor(journey.walked)},
                {"placed", static_cast<double>(stream.placed_parts().size())},
                {"changed", static_cast<double>(stream.changed_part_count())}};
    }

private:
    void enter(Layout layout) {
        run_hero(layout);
        run_work(layout);
        run_animals(layout);
        run_hud(layout);
        if (context_.autoplay) run_pilot(layout, context_.count);
        layout.on_tick([this](double) {
            if (!menu_is_open(layout_) && context_.engine.input().pressed("menu.pause"))
                slot_.pause(layout_, "The land stays as you leave it.");
        });
        on_choice(layout, [this](const std::string& choice) {
            if (choice == "Quit") context_.quit();
            if (choice == "Save") slot_.pause(layout_, slot_.save(layout_));
            if (choice == "New game") enter(set_out(context_.engine));
        });
        context_.engine.go_to(layout);
        if (const Layout old = std::exchange(layout_, layout)) context_.engine.remove_layout(old);
    }

    GameContext context_;
    SaveSlot slot_;
    Layout layout_;
};

}  // namespace
}  // namespace sandbox::wilds

std::unique_ptr<sandbox::Game> sandbox::start_open_world(const GameContext& context) {
    return std::make_unique<wilds::OpenWorld>(context);
}
