// The journey's levels, what it listens to in them, and the ways between them.
#include "replay/random_journey/journey.hpp"

namespace strata::test {

void Journey::start(std::uint64_t seed) {
    saga().dice = Random(seed);
    saga().world = add_level("world");
    add_stream(saga().world, "land");
    add_menus();
}

void Journey::note(const std::string& kind, Instance about) {
    std::string line = kind;
    if (about != Instance()) {
        line += ": " + std::string(about.type().name()) + " at " + std::to_string(about.position().x) + ", " +
                std::to_string(about.position().y);
    }
    for (const char letter : line) saga().trace = saga().trace * 31 + static_cast<unsigned char>(letter);
    diary += line + '\n';
    ++seen[kind];
}

void Journey::hear(const std::string& kind, Layout layout, Instance about) {
    if (!layout || layout.restoring()) return;
    note(kind, about);
    if (dice().chance(0.04)) meddle(layout.find_layer("main") ? layout : engine_.current());
    if (dice().chance(options_.accident_rate)) {
        note("accident");
        throw Accident();
    }
}

void Journey::subscribe(Layout layout) {
    subscribe_widgets(layout);
    on_sequence_ended(layout, {}, [=, this](const SequenceEnd& end) {
        constexpr std::array kinds{"scene finished", "scene skipped", "scene cancelled", "scene failed"};
        hear(kinds.at(static_cast<std::size_t>(end.outcome)), layout);
    });
    if (layout.name() == "world" || layout.name() == "room") subscribe_level(layout);
}

void Journey::subscribe_level(Layout level) {
    const Family things = engine_.family("things"), folk = engine_.family("folk");
    level.on_tick([=, this](double) { play(level); });
    for (const Phase phase : {Phase::early, Phase::late})
        level.on_tick([=, this](double) { hear("tick", level); }, phase);
    level.on_collision(folk, things, hearing("collision", level));
    level.on_separation(folk, things, [=, this](Instance one, Instance other) {
        hear(one.leaving() || other.leaving() ? "separation by leaving" : "separation", level, one);
    });
    level.on_collision(engine_.type("hero"), engine_.type("door"), [=, this](Instance, Instance) {
        if (dice().chance(0.3)) travel(level);
    });
    level.on_destroyed(things, hearing("destroyed", level));
    level.on_added<Bond>(hearing("bond added", level));
    level.on_removed<Bond>(hearing("bond removed", level));
    on_wake(level, things, hearing("wake", level));
    on_sleep(level, things, hearing("sleep", level));
    on_timer(level, things, {}, hearing("timer", level));
    on_timer(level, "normal time", [=] { level.set_time_scale(1); });
    on_tween_finished(level, things, {}, hearing("tween", level));
    on_clip_finished(level, folk, "bow", [=, this](Instance who) {
        play_clip(who, "walk");
        hear("clip", level, who);
    });
    on_bullet_hit(level, things, hearing("hit", level));
    on_arrived(level, folk, hearing("arrival", level));
    on_landed(level, folk, hearing("landing", level));
    on_fade_stage(level, things, hearing("fade", level));
}

Layout Journey::add_level(const std::string& name) {
    const Layout level = engine_.add_layout({.name = name, .ambient = {120, 120, 140}});
    const Layer main = level.add_layer({.name = "main", .lit = true});
    const Instance grid = main.spawn(engine_.type("fixture"), {});
    grid.add(NavGrid({.area = {{-256, -256}, {512, 512}}, .cell_size = 32, .budget = 60}));
    main.spawn(engine_.type("door"), {40, 40});
    subscribe(level);
    for (int left = 6; left > 0; --left)
        spawn_thing(level, dice().point_in({{-99, -99}, {250, 250}}), dice());
    return level;
}

void Journey::play(Layout level) {
    Saga& all = saga();
    if (!all.hero || all.hero.layout() != level) spawn_hero(level);
    if (engine_.input().pressed("attack")) {
        const Instance arrow = level.layer("main").spawn(engine_.type("arrow"), all.hero.position());
        arrow.get<Bullet>().direction = all.hero.get<TopDown>().facing;
        arrow.get<Bullet>().shooter = all.hero;
        note("attack", arrow);
    }
    if (engine_.input().released(Key::right)) note("let go");
    // Handles follow what returns with a part, or is carried.
    for (const Instance mark : all.marks) all.trace = all.trace * 3 + (mark ? 1 : 2);
    level.each<const Bond>([&](Instance, const Bond& bond) {
        all.trace = all.trace * 5 + (bond.with ? 1 : 2) + (bond.fuse ? 2 : 0);
    });
    if (dice().chance(0.7)) meddle(level);
    if (std::exchange(all.wants_to_travel, false) || dice().chance(level == all.world ? 0.01 : 0.04))
        travel(level);
}

void Journey::travel(Layout from) {
    Saga& all = saga();
    if (engine_.upcoming() != from) return;
    std::vector<Layout> rooms = engine_.layouts();
    std::erase_if(rooms, [](Layout each) { return each.name() != "room"; });
    const Layout to = from != all.world && dice().chance(0.7) ? all.world
                      : !rooms.empty() && dice().chance(0.5)  ? dice().pick(rooms)
                                                              : add_level("room");
    constexpr std::array transitions{Transition{}, Transition::fade(0.1), Transition::slide(0.05),
                                     Transition::wipe(0.15)};
    GoToOptions options{.transition = dice().pick(transitions)};
    options.transition.pauses = dice().chance(0.6);
    for (const Instance each : {all.hero, any_thing(from), any_thing(from)}) {
        if (each && each.layout() == from) options.carry.push_back(each);
    }
    if (dice().chance(0.7)) options.position = dice().point_in({{-200, -200}, {400, 400}});
    options.on_arrival = [=, this](const std::vector<Instance>& arrived) {
        hear("carried", to, arrived.empty() ? Instance() : arrived.front());
    };
    note(find_sequence(from) ? "travel in a scene" : "travel");
    engine_.go_to(to, options);
    if (from != all.world && from != to && rooms.size() >= 2) {
        note("room removed");
        engine_.remove_layout(from);
    }
}

}  // namespace strata::test
