#include "replay/random_campaign/campaign.hpp"

namespace strata::test {
namespace {

struct Mishap {};

void trace(Engine& engine, std::uint64_t mark) {
    std::uint64_t& all = engine.state<Progress>().trace;
    all = all * 31 + mark;
}

// Its callbacks are made in the middle of the game's own, and in another order after a load.
struct Rust {
    Instance pen_pal{};  // often in another layout

    static void install(Layout layout) {
        Engine& engine = layout.engine();
        layout.on_tick([&engine](double) { trace(engine, 1); });
        layout.on_destroyed(Filter::all(), [&engine](Instance) { trace(engine, 2); });
        layout.on_separation(engine.family("actors"), Filter::with<Solid>(),
                             [&engine](Instance, Instance) { trace(engine, 3); });
        on_timer(layout, Filter::all(), {}, [&engine](Instance) { trace(engine, 4); });
    }
};

}  // namespace

Campaign::Campaign(Engine& engine, bool mirrored) : engine_(engine) {
    if (!mirrored) prepare_random_game(engine);
    for (const std::size_t turn : {0U, 1U}) {
        const std::size_t at = mirrored ? 1 - turn : turn;
        banners_.at(at) =
            engine.make_image({1, 1}, std::vector<Color>{{static_cast<std::uint8_t>(1 + 100 * at), 0, 0}});
        name_image(banners_.at(at), at == 0 ? "north/art/banner.png" : "south/art/banner.png");
    }
    engine.define({.name = "banner", .size = {4, 4}, .collides = false});
    if (mirrored) prepare_random_game(engine);
    register_component<Rust>(engine, "Rust", {{"pen_pal", &Rust::pen_pal}});
    register_state<Progress>(engine, "Progress",
                             {{"ticks", &Progress::ticks},
                              {"visits", &Progress::visits},
                              {"paint", &Progress::paint},
                              {"trace", &Progress::trace},
                              {"target", &Progress::target},
                              {"abandoned", &Progress::abandoned},
                              {"menu", &Progress::menu},
                              {"trophies", &Progress::trophies},
                              {"alarm", &Progress::alarm},
                              {"fuse", &Progress::fuse},
                              {"home", &Progress::home}});

    menu_ = engine.add_layout({.name = "menu", .saved = false});
    menu_.on_tick([this](double) {
        witness("menu");
        engine_.go_to(engine_.state<Progress>().target);
    });
    engine.add_system(
        [this](Layout layout, double) { engine_.state<Progress>().ticks += layout.saved() ? 1 : 0; },
        Phase::early, -10'000);
    engine.add_system(
        [this](Layout layout, double) {
            if (layout.saved()) hear("system", 0);
        },
        Phase::update);
    engine.on_tick_end([this] { witness("on_tick_end"); });
}

void Campaign::start() {
    Progress& progress = engine_.state<Progress>();
    progress.menu = menu_;
    progress.target = add_level();
}

Layout Campaign::add_level() {
    const Layout level = start_random_game(engine_, 0);
    // It takes the seed of a layout that the engine has seeded, so that a wrong count shows.
    const Layout seeded = engine_.add_layout({.saved = false});
    level.random() = seeded.random();
    engine_.remove_layout(seeded);
    subscribe(level);
    return level;
}

void Campaign::hear(std::string_view kind, double chance_of_throwing) {
    trace(engine_, kind.size() + 10);
    witness(kind);
    if (engine_.current().random().chance(chance_of_throwing)) throw Mishap();
}

void Campaign::subscribe(Layout layout) {
    subscribe_random_game(layout);
    const Family actors = engine_.family("actors");
    const auto hearing = [this](const char* kind) { return [this, kind](auto&&...) { hear(kind, 0.01); }; };
    for (const Phase phase : {Phase::early, Phase::movement, Phase::animation, Phase::late})
        layout.on_tick(hearing("on_tick"), phase);
    layout.on_tick([this, layout](double) { play(layout); });
    layout.on_collision(actors, actors, hearing("on_collision"));
    layout.on_separation(actors, Filter::with<Solid>(), hearing("on_separation"));
    layout.on_destroyed(Filter::all(), hearing("on_destroyed"));
    layout.on_removed<Bullet>(hearing("on_removed"));
    layout.on_added<Bullet>([this](Instance, Bullet&) { witness("on_added"); });
    on_timer(layout, Filter::all(), {}, hearing("on_timer"));
    on_tween_finished(layout, Filter::all(), {}, hearing("on_tween_finished"));
    on_bullet_hit(layout, Filter::all(), hearing("on_bullet_hit"));
    on_landed(layout, actors, hearing("on_landed"));
}

void Campaign::play(Layout layout) {
    Progress& progress = engine_.state<Progress>();
    Random& random = layout.random();
    if (random.chance(0.15)) {
        const Instance banner = layout.layer("main").spawn(engine_.type("banner"), {});
        banner.set_image(banners_.at(random.index(2)));
        banner.add(Rust{progress.trophies.empty() ? Instance() : *progress.trophies.begin()});
        progress.trophies.insert(banner);
        progress.alarm = start_timer(banner, random.uniform(0.1, 2), "alarm");
        if (random.chance(0.5)) start_tween(banner, {.angle = 90, .duration = 0.1}, {.tag = "wave"});
        progress.home = banner.layer();
        if (!progress.fuse && random.chance(0.3)) {
            progress.fuse = start_timer(banner, 0.1);
            progress.fuse.then([banner] { banner.destroy(); });
        }
    }
    for (const Instance trophy : progress.trophies)
        progress.paint = (progress.paint * 3 + (trophy ? trophy.image().pixel({0, 0}).r : 7)) % 100'003;
    if (progress.trophies.size() > 8) progress.trophies.erase(progress.trophies.begin());
    trace(engine_, progress.alarm ? 5 : 6);
    engine_.defer([this] { witness("defer"); });
    // A layout that is left with a callback waiting could not be saved until the player came back.
    if (!progress.fuse && random.chance(0.03)) {
        travel(layout);
    } else if (random.chance(0.03)) {
        engine_.go_to(progress.menu);
    }
}

void Campaign::travel(Layout from) {
    Progress& progress = engine_.state<Progress>();
    std::vector<Layout> others = engine_.layouts();
    std::erase_if(others, [&](Layout each) { return each == from || !each.saved(); });
    const bool goes_back = !others.empty() && from.random().chance(0.5);
    progress.target = goes_back ? others[from.random().index(others.size())] : add_level();
    if (others.size() >= 2) progress.abandoned = from;
    ++progress.visits;
    witness("travel");
    arrive();
}

// A save comes before its tick's changes of layout, so a loaded game makes up for them.
void Campaign::arrive() {
    Progress& progress = engine_.state<Progress>();
    engine_.go_to(progress.target);
    if (progress.abandoned) engine_.remove_layout(progress.abandoned);
}

bool Campaign::step() {
    if (engine_.current() != menu_ || ticks() == 0) arrive();
    feed_input(engine_.current());
    try {
        engine_.tick();
    } catch (const Mishap&) {
        return false;
    }
    return true;
}

}  // namespace strata::test
