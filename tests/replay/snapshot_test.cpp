// The layout itself in snapshots.
#include "replay/twins.hpp"
#include "support/dice.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"

#include <SDL_surface.h>

namespace strata::test {
namespace {

struct Tally {
    int visits = 0;
};

void register_tally(Engine& engine) {
    register_component<Tally>(engine, "Tally", {{"visits", &Tally::visits}});
}

// All that the public getters say, so that the hash is not its own judge.
std::vector<double> readings(Layout layout) {
    std::vector<double> all{layout.time(), layout.time_scale(),
                            static_cast<double>(layout.random().state() >> 12)};
    const auto add = [&](std::initializer_list<Vec2> values) {
        for (const Vec2 value : values) all.insert(all.end(), {value.x, value.y});
    };
    const Instances instances = Twins::instances_of(layout);
    const auto rank = [&](Instance each) {
        return static_cast<double>(std::ranges::find(instances, each) - instances.begin());
    };
    const Camera camera = layout.camera();
    add({camera.center(), {camera.zoom(), camera.angle()}, camera.view_size(), camera.shake_offset()});
    for (const Layer layer : layout.layers()) {
        add({layer.parallax(),
             {layer.scale(), layer.angle()},
             {layer.opacity(), layer.zoom_rate()},
             {layer.y_sort(), layer.collides()},
             {layer.visible(), layer.pixel_snap()}});
        for (const Instance each : layer.draw_order()) all.push_back(rank(each));
    }
    for (const Instance each : instances) {
        add({each.position(),
             each.size(),
             each.scale(),
             each.origin(),
             Vec2(each.flip()),
             each.point_at({1, 0.3}),
             each.local_position(),
             each.local_scale(),
             {each.angle(), each.local_angle()},
             each.anchor().value_or(Vec2{-1, -1}),
             {each.opacity(), each.visible()},
             {each.tint().g, each.flash().a},
             {static_cast<int>(each.blend()), each.collides()},
             each.shape_bounds().max,
             {each.type().name().size(), each.layer().name().size()}});
        for (const Instance child : each.children()) all.push_back(rank(child));
    }
    layout.each<Tally>([&](Instance each, Tally& tally) { add({{rank(each), tally.visits}}); });
    return all;
}

void random_edit(Layout layout, Dice& dice) {
    Engine& engine = layout.engine();
    const Layer layer = layout.layers()[dice.below(layout.layers().size())];
    Instances all = Twins::instances_of(layout);
    if (all.size() < 12)
        all.push_back(layer.spawn(engine.type(dice.one_in(2) ? "red" : "blue"), dice.vector(20) + 300.0));
    const Instance some = all[dice.below(all.size())];
    const Instance another = all[dice.below(all.size())];
    const Vec2 unit = dice.vector(0.4) + 1.0;
    const std::vector<std::function<void()>> edits{
        [&] { some.move_by(dice.vector(8)); },
        [&] { some.set_angle(dice.real(-400, 400)); },
        [&] { some.set_size(unit * 10.0); },
        [&] { some.set_scale(unit); },
        [&] { some.set_origin(unit - 0.5); },
        [&] { some.set_flip(dice.one_in(2), dice.one_in(2)); },
        [&] {
            some.set_shape(dice.among({Shape(), Shape::circle(), Shape::box({{0, 0}, unit}),
                                       Shape::polygon({{0, 0}, {0, 1}, {0.3, 0.3}, {unit.x, 0}})}));
        },
        [&] { some.set_collides(!dice.one_in(4)); },
        [&] { some.set_visible(!dice.one_in(4)); },
        [&] { some.set_opacity(unit.x); },
        [&] { some.set_tint({1, static_cast<std::uint8_t>(dice.below(256))}); },
        [&] { some.set_flash({1, 2, 3, static_cast<std::uint8_t>(dice.below(256))}); },
        [&] { some.set_blend(dice.among({Blend::normal, Blend::multiply})); },
        [&] { some.move_above(another); },
        [&] { some.move_to_layer(layer); },
        [&] { some.set_parent(some.children().empty() && some != another ? another : Instance()); },
        [&] { some.parent() ? some.set_anchor(unit) : some.set_local_angle(30); },
        [&] { some.add<Tally>(); },
        [&] { some.add<Tally>(); },
        [&] { some.remove<Tally>(); },
        [&] { some.destroy(); },
        [&] { layer.move_to_bottom(); },
        [&] { layer.set_parallax(dice.among({Vec2{1, 1}, unit})); },
        [&] { layer.set_y_sort(dice.one_in(2)); },
        [&] { layer.set_opacity(unit.x); },
        [&] { layout.camera().set_center(dice.vector(50) + 300.0); },
        [&] { layout.camera().set_zoom(unit.x); },
        [&] { layout.set_time_scale(unit.x); },
        [&] { layout.random().next(); },
    };
    edits[dice.below(edits.size())]();
}

// Its events and its order of iteration leave marks in the state.
void subscribe_marking(Layout layout) {
    const auto mark = [layout](Instance each) {
        if (Tally* tally = each.find<Tally>()) tally->visits += layout.random().integer(1, 9);
        layout.random().next();
    };
    const ObjectType red = layout.engine().type("red");
    const Family things = layout.engine().family("things");
    layout.on_collision(red, things, [=](Instance a, Instance) { mark(a); });
    layout.on_collision(red, Filter(things).where([](Instance each) { return each.visible(); }),
                        [=](Instance, Instance b) { mark(b); });
    layout.on_separation(Filter::with<Tally>(), things, [=](Instance, Instance b) { mark(b); });
    layout.on_destroyed(things, mark);
    layout.on_removed<Tally>([=](Instance each, Tally&) { mark(each); });
    layout.on_tick([=](double) {
        layout.each<Tally>([&](Instance each, Tally&) { mark(each); });
        const Instances all = Twins::instances_of(layout);
        if (all.size() > 1 && layout.random().chance(0.7)) all.front().report_contact(all.back());
    });
}

TEST_CASE("a loaded layout reads the same as the original, and goes on as it does") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Twins twins;
        twins.in_both(register_tally);
        twins.layout.add_layer({.name = "second", .render_cells = RenderCells::on});
        twins.layout.set_bounds(Rect{{-200, -200}, {900, 700}});
        subscribe_marking(twins.layout);
        const auto play = [](Layout layout, std::uint64_t from) {
            Dice dice(from);
            for (int round = 0; round < 30; ++round) {
                layout.engine().tick();
                for (int edit = 0; edit < 6; ++edit) random_edit(layout, dice);
            }
        };
        play(twins.layout, seed);

        const Layout loaded = twins.copy();
        REQUIRE(readings(loaded) == readings(twins.layout));
        REQUIRE(state_hash(loaded) == state_hash(twins.layout));
        REQUIRE(take_snapshot(loaded) == take_snapshot(twins.layout));
        subscribe_marking(loaded);
        loaded.set_collision_cells(false);
        play(twins.layout, seed + 100);
        play(loaded, seed + 100);
        REQUIRE(readings(loaded) == readings(twins.layout));
        REQUIRE(state_hash(loaded) == state_hash(twins.layout));
    }
}

TEST_CASE_FIXTURE(Twins, "whatever changes a reading changes the hash") {
    register_tally(engine);
    layout.add_layer({.name = "second"});
    Dice dice(3);
    for (int round = 0; round < 600; ++round) {
        const std::vector<double> before = readings(layout);
        const std::uint64_t hash = state_hash(layout);
        random_edit(layout, dice);
        if (readings(layout) != before) REQUIRE(state_hash(layout) != hash);
        if (round % 10 == 0) tick();
    }
}

TEST_CASE_FIXTURE(Twins, "cell settings and views are saved, but are no part of the hash") {
    layer.spawn(red, {0, 0});
    const std::uint64_t hash = state_hash(layout);
    layout.set_collision_cells(false);
    layer.set_render_cells(RenderCells::automatic);
    layout.set_views({{.target = Rect{{0, 0}, {10, 20}}, .layers = {layer}, .clear = false}});
    layer.draw_order();
    CHECK(state_hash(layout) == hash);

    const Layout loaded = copy();
    CHECK_FALSE(loaded.collision_cells());
    CHECK(loaded.layer("main").render_cells() == RenderCells::automatic);
    CHECK(loaded.views().at(0).target == Rect{{0, 0}, {10, 20}});
    CHECK(loaded.views().at(0).layers == loaded.layers());
}

TEST_CASE_FIXTURE(Twins, "a pair that already overlaps does not collide again after loading, but does part") {
    layer.spawn(red, {0, 0});
    layer.spawn(blue, {5, 0});
    layout.on_collision(red, blue, [](Instance, Instance) {});
    layout.on_separation(red, blue, [](Instance, Instance) {});
    tick();
    layer.spawn(blue, {-5, 0});

    const Layout loaded = copy();
    const Instances all = instances_of(loaded);
    Pairs begun;
    Pairs ended;
    Pairs newly;
    loaded.on_separation(other.red, other.blue, into(ended));
    loaded.on_collision(other.red, other.things, into(newly));
    loaded.on_collision(other.red, other.blue, into(begun));
    SUBCASE("staying") {
        other.tick();
        CHECK(newly.size() == 2);
        CHECK(ended.empty());
    }
    SUBCASE("leaving") {
        all[1].move_by({50, 0});
        other.tick();
        CHECK(ended == Pairs{{all[0], all[1]}});
    }
    CHECK(begun == Pairs{{all[0], all[2]}});
}

TEST_CASE_FIXTURE(Twins, "a snapshot is refused inside its layout's tick, but not inside another's") {
    const Layout resting = engine.add_layout({});
    in_tick([&] {
        CHECK_ERROR(invalid_argument, "middle of a tick", take_snapshot(layout));
        CHECK(take_snapshot(resting));
    });
}

TEST_CASE_FIXTURE(Twins, "a deferred call runs once, at rest, before those that run after every tick") {
    const Instance doomed = layer.spawn(red, {0, 0});
    std::string order;
    engine.on_tick_end([&] { order += "end "; });
    in_tick([&] {
        doomed.destroy();
        engine.defer([&] {
            order += "deferred ";
            CHECK_ERROR(stale_handle, "", doomed.position());
            CHECK_ERROR(invalid_argument, "inside", engine.tick());
            engine.go_to(restore_snapshot(engine, take_snapshot(layout)));
            engine.remove_layout(layout);
        });
        engine.defer([&] { order += "cancelled "; }).cancel();
    });
    tick();
    CHECK(order == "deferred end end ");
    CHECK_FALSE(layout);
}

TEST_CASE_FIXTURE(Twins, "an image is found by its pixels, whatever was loaded before it") {
    const std::array pixels{Color{1, 2, 3}, Color{4, 5, 6}};
    layer.spawn(red, {0, 0}).set_image(engine.make_image({2, 1}, pixels).region({1, 0}, {1, 1}));
    other.engine.make_image({1, 2}, pixels);
    CHECK_ERROR(not_found, "made from pixels", copy());
    const Image same = other.engine.make_image({2, 1}, pixels);
    const Layout loaded = copy();
    CHECK(instances_of(loaded)[0].image() == same.region({1, 0}, {1, 1}));
    CHECK(state_hash(loaded) == state_hash(layout));
}

TEST_CASE_FIXTURE(Twins, "a made image is found by the name it was given, or else by its pixels") {
    const auto dot = [](Engine& in, std::uint8_t shade, const char* name) {
        const Image image = in.make_image({1, 1}, std::array{Color{shade, 0, 0}});
        name_image(image, name);
        return image;
    };
    layer.spawn(red, {0, 0}).set_image(dot(engine, 1, "ember"));
    const Image renamed = dot(other.engine, 1, "spark");
    CHECK(instances_of(copy())[0].image() == renamed);
    const Image repainted = dot(other.engine, 2, "ember");
    CHECK(instances_of(copy())[0].image() == repainted);
    dot(other.engine, 3, "ember");
    CHECK_ERROR(not_found, "several files have that name", copy());
    CHECK_ERROR(stale_handle, "null", name_image({}, "nothing"));
}

TEST_CASE_FIXTURE(Twins, "an image file is found by its name once its art has changed") {
    const ScratchDir folder;
    const auto paint = [&](const std::string& under, char shade) {
        std::filesystem::create_directories(folder / under);
        const std::filesystem::path file = folder / under / "hero.bmp";
        SDL_Surface* const dot = SDL_CreateRGBSurfaceWithFormat(0, 1, 1, 24, SDL_PIXELFORMAT_RGB24);
        SDL_FillRect(dot, nullptr, static_cast<Uint32>(shade));
        SDL_SaveBMP(dot, file.string().c_str());
        SDL_FreeSurface(dot);
        return file;
    };
    layer.spawn(red, {0, 0}).set_image(engine.load_image(paint("old", 'a')));
    CHECK_ERROR(not_found, "\"hero.bmp\", which is not loaded", copy());
    const Image repainted = other.engine.load_image(paint("new", 'b'));
    CHECK(instances_of(copy())[0].image() == repainted);
    other.engine.load_image(paint("third", 'c'));
    CHECK_ERROR(not_found, "several files have that name", copy());
    const Image moved = other.engine.load_image(paint("moved", 'a'));
    CHECK(instances_of(copy())[0].image() == moved);
    const Image at_home = other.engine.load_image(paint("elsewhere/old", 'd'));
    CHECK(instances_of(copy())[0].image() == at_home);
}

TEST_CASE_FIXTURE(Twins,
                  "an unknown type, a newer version and an empty snapshot are named, and change nothing") {
    layer.spawn(engine.define({.name = "dragon {}"}), {0, 0});
    CHECK_ERROR(not_found, "the type \"dragon {}\", which is not defined", copy());
    CHECK_ERROR(invalid_argument, "empty", restore_snapshot(other.engine, {}));

    const Snapshot snapshot = take_snapshot(layout);
    std::vector<std::byte> bytes(snapshot.bytes().begin(), snapshot.bytes().end());
    bytes[3] = std::byte{2 * (Snapshot::version + 1)};
    CHECK_ERROR(bad_file, "newer", restore_snapshot(other.engine, Snapshot(bytes)));
    CHECK(other.engine.layouts() == std::vector{other.layout});

    Engine bare;
    CHECK_THROWS_AS(restore_snapshot(bare, snapshot), Error);
    CHECK_FALSE(bare.current());
}

TEST_CASE_FIXTURE(Twins, "damaged bytes are refused or give a layout that works") {
    in_both(register_tally);
    layout.add_layer({.name = "second"});
    subscribe_marking(layout);
    Dice dice(11);
    for (int round = 0; round < 200; ++round) {
        if (round % 10 == 0) tick();
        random_edit(layout, dice);
    }
    const Snapshot whole = take_snapshot(layout);
    const LogCapture quiet;
    int refusals = 0;
    for (int round = 0; round < 1500; ++round) {
        std::vector<std::byte> bytes(whole.bytes().begin(), whole.bytes().end());
        if (dice.one_in(10)) bytes.resize(1 + dice.below(bytes.size() - 1));
        bytes[dice.below(bytes.size())] = static_cast<std::byte>(dice.below(dice.one_in(2) ? 10 : 256));
        Layout loaded;
        try {
            loaded = restore_snapshot(other.engine, Snapshot(bytes));
        } catch (const Error& error) {
            REQUIRE((error.code() == ErrorCode::bad_file || error.code() == ErrorCode::not_found));
            ++refusals;
            continue;
        }
        other.engine.go_to(loaded);
        subscribe_marking(loaded);
        other.tick();
        other.engine.discard_layout(loaded);
    }
    CHECK(refusals > 500);
    CHECK(other.engine.layouts() == std::vector{other.layout});
}

}  // namespace
}  // namespace strata::test
