#include "api/checked_instance.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"
#include "ui/player.hpp"

namespace strata::test {
namespace {

Instance block(const WidgetParent& parent, const WidgetDef& def) {
    return add_picture(parent, {}, def);
}

// Counts what layout and the focus ask of it.
struct CountedWidget : Widget {
    explicit CountedWidget(int& count) : asked(&count) {}

    void paint(Canvas&, const Rect&) const override {}
    Vec2 natural_size(double) const override { return ++*asked, Vec2{40, 10}; }
    bool can_shrink() const override { return ++*asked, false; }
    bool is_interactive() const override { return ++*asked, false; }

    int* asked;
};

}  // namespace

TEST_CASE_FIXTURE(MenuScene, "filling a box asks each widget a few questions, however many there are") {
    const Instance column = add_column(menu), scrolled = add_scroll_column(add_column(layout));
    const Instance grid = add_grid(layout, 3), stack = add_stack(layout), table = add_column(layout);
    const std::array<std::function<Instance()>, 5> parents{
        [&] { return column; }, [&] { return grid; }, [&] { return stack; }, [&] { return add_row(table); },
        [&] { return scrolled; }};
    std::array<int, 5> asked{};
    for (std::size_t kind = 0; kind < parents.size(); ++kind) {
        for (int count = 0; count < 200; ++count) add_widget(parents[kind](), CountedWidget(asked[kind]));
        INFO("kind ", kind);
        CHECK(asked[kind] < 200 * 20);
    }
}

TEST_CASE_FIXTURE(MenuScene, "filling a box works out no pose until one is read, in a tick or between two") {
    const auto fill = [&] {
        for (const Instance box : {add_column(layout, {.anchor = Anchor::center}), add_column(add_row(menu)),
                                   add_scroll_column(layout, {.anchor = Anchor::bottom})}) {
            const Instance first = add_button(box, "Go");
            const Vec2 start = first.position();
            for (int count = 0; count < 20; ++count) add_button(box, "Go on");
            CHECK(detail::CheckedInstance(first).data().position == start);
            CHECK(first.position() != start);
            CHECK(first.previous_position() == first.position());
        }
    };
    fill();
    layout.on_tick([&](double) { fill(); });
    tick();
}

TEST_CASE("boxes that are changed at random are as they would be if they were laid out from nothing") {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        MenuScene s;
        Random random(seed);
        const auto pick = [&](int count) { return random.integer(0, count - 1); };
        const auto length = [&] { return pick(3) == 0 ? pick(300) / 2.0 : 0; };
        Instances boxes{s.menu}, all;
        const auto recent = [&](const Instances& among) {
            return pick(4) > 0 ? among.back() : among[static_cast<std::size_t>(pick(int(among.size())))];
        };
        const auto places = [&] {
            std::vector<Rect> shown;
            for (const Instance each : all) shown.push_back(each.shown() ? each.bounds() : Rect{});
            return shown;
        };
        for (int step = 0; step < 60; ++step) {
            const WidgetDef def{.size = {length(), length()}, .fill_x = pick(9) == 0, .fill_y = pick(9) == 0};
            const int choice = all.empty() ? 9 : pick(12);
            const BoxDef look{.align = static_cast<Anchor>(pick(9))};
            if (choice == 0) boxes.push_back(add_scroll_column(recent(boxes), look));
            if (choice == 1)
                boxes.push_back(add_widget(recent(boxes), Box(Box::Flow(pick(4)), look, 3), def));
            if (choice == 2) recent(all).set_visible(pick(2) == 0);
            if (choice == 3) widget_of(recent(all)).set_definition(def);
            if (choice == 4) move_widget(recent(all), recent(boxes));
            if (choice == 5) {  // as when a list is filled anew
                const Instance box = all.back().parent();
                all.back().destroy();
                all.back() = block(box, def);
            }
            if (choice > 5) all.push_back(add_label(recent(boxes), "some words that wrap", {}, def));
            if (pick(3) > 0) continue;
            const std::vector<Rect> kept = places();
            set_theme(s.engine, {});
            REQUIRE_MESSAGE(kept == places(), "seed ", seed, ", step ", step);
        }
    }
}

TEST_CASE_FIXTURE(MenuScene, "a caption that ends in dots still changes its colour with the focus") {
    set_theme(engine, {.text = {0, 255, 0}, .accent = {255, 0, 0}});
    const Instance column = add_column(layout, {.size = {80, 0}});
    const Instance first = add_button(column, "A caption that is far too long"),
                   second = add_button(column, "B");
    for (const Instance focused : {first, second}) {
        focus_widget(focused);
        const Image picture = engine.render_image(layout, {}, {854, 480});
        bool has_green = false;
        for (int x = 0; x < 80; ++x)
            has_green |= picture.pixel({x, int(first.position().y)}) == Color{0, 255, 0};
        CHECK(has_green == (focused == second));
    }
}

TEST_CASE_FIXTURE(MenuScene, "boxes fit their content, share out spare room, and are right at once") {
    const Instance column =
        add_column(layout, {.anchor = Anchor::bottom_right, .offset = {-4, -6}, .gap = 5, .padding = 10});
    const Instance wide = block(column, {.size = {100, 20}});
    const Instance row = add_row(column, {.gap = 2});
    const Instance fixed = block(row, {.size = {30, 8}}), spring = block(row, {.fill_x = true});
    const Instance small = block(column, {.anchor = Anchor::right, .size = {10, 10}});
    CHECK(column.bounds() == Rect{{730, 406}, {850, 474}});
    CHECK(wide.bounds() == Rect{{740, 416}, {840, 436}});
    CHECK(fixed.bounds() == Rect{{740, 441}, {770, 449}});
    CHECK(spring.bounds() == Rect{{772, 441}, {840, 449}});
    CHECK(small.bounds() == Rect{{830, 454}, {840, 464}});

    wide.set_visible(false);
    CHECK(column.bounds() == Rect{{798, 431}, {850, 474}});
    in_tick([&] { row.destroy(); });
    CHECK(column.size() == Vec2{30, 30});
    CHECK(small.previous_position() == small.position());
}

TEST_CASE_FIXTURE(MenuScene, "a grid lines up its cells, and a stack anchors its widgets") {
    const Instance grid = add_grid(layout, 2, {.gap = 1});
    Instances cells;
    for (const Vec2 size : {Vec2{10, 4}, Vec2{6, 8}, Vec2{4, 4}})
        cells.push_back(block(grid, {.anchor = Anchor::top_left, .size = size}));
    CHECK(cells[1].bounds() == Rect{{11, 0}, {17, 8}});
    CHECK(cells[2].bounds() == Rect{{0, 9}, {4, 13}});

    const Instance screen = add_stack(layout, {.fill_x = true, .fill_y = true, .padding = 8});
    CHECK(block(screen, {.size = {10, 10}}).position() == Vec2{427, 240});
    const Instance corner = block(screen, {.anchor = Anchor::top_right, .size = {10, 10}});
    CHECK(corner.bounds() == Rect{{836, 8}, {846, 18}});
    input.resize_screen({1000, 480});
    tick();
    CHECK(corner.bounds().max.x == 992);
}

TEST_CASE_FIXTURE(MenuScene, "labels wrap to their room, and what scrolls gives way to the screen") {
    const Instance text = add_label(add_column(layout, {.size = {100, 0}}), "many short words in a row");
    CHECK(text.size().x == 100);
    CHECK(text.size().y == measure_text(engine, "many short words in a row", {.scale = 2}, 100).size.y);

    const Instance column = add_scroll_column(menu);
    const Instance back = add_button(menu, "Back");
    for (int count = 0; count < 30; ++count) add_button(column, "Level");
    CHECK(menu.size().y == 480);
    CHECK(back.bounds().max.y == 464);
    CHECK(column.size().y > 1000);
}

TEST_CASE_FIXTURE(MenuScene, "widgets follow the theme, the language, their owner and a tween of their box") {
    const Instance button = add_button(menu, tr("Go"));
    const Vec2 size = button.size();
    set_theme(engine, {.scale = 4});
    CHECK(button.size() == size * 2.0);

    const ScratchDir folder;
    write_text(folder / "de.po", "msgid \"Go\"\nmsgstr \"Los geht es\"\n");
    load_translations(engine, folder / "de.po");
    set_language(engine, "de");
    CHECK(button.size().x > size.x * 3);

    start_tween(menu, {.x = 100, .relative = true, .duration = 0.1});
    const Vec2 before = button.position();
    tick(10);
    widget_of(button).set_enabled(false);
    CHECK(near(button.position(), before + Vec2{100, 0}));

    const Instance hero = layer.spawn(red, {50, 60});
    const Instance bar =
        add_progress_bar(hero, "", 0.5, {.anchor = Anchor::top, .offset = {0, -6}, .size = {20, 4}});
    hero.move_by({5, 0});
    CHECK(bar.bounds() == Rect{{45, 49}, {65, 53}});
}

TEST_CASE_FIXTURE(MenuScene, "a key binder names its controls in the player's language") {
    input.define_action("jump", {Key::space});
    add_key_binder(menu, "", "jump");
    const auto pixels = [&] {
        const Image picture = engine.render_image(layout, {}, {854, 480});
        std::vector<Color> row(854);
        for (int x = 0; x < 854; ++x) row[x] = picture.pixel({x, int(menu.bounds().center().y)});
        return row;
    };
    const ScratchDir folder;
    write_text(folder / "de.po", "msgctxt \"control\"\nmsgid \"Space\"\nmsgstr \"Enter\"\n");
    load_translations(engine, folder / "de.po");
    const std::vector<Color> space = pixels();
    set_language(engine, "de");
    const std::vector<Color> translated = pixels();
    CHECK(translated != space);
    input.set_bindings("jump", {Key::enter});
    CHECK(translated == pixels());
}

TEST_CASE_FIXTURE(MenuScene, "a widget on an instance stays upright and above it, also after a load") {
    const Instance goblin = layer.spawn(red, {50, 60});
    const Instance bar = add_progress_bar(goblin, "", 0.5, {.anchor = Anchor::top, .offset = {2, -6}});
    const Rect before = bar.bounds();
    goblin.set_flip(true, false);
    goblin.set_angle(120);
    goblin.set_scale({1, -1});
    CHECK(bar.bounds() == before);
    CHECK_FALSE(bar.flip().x);

    const Layout loaded = restore_snapshot(engine, take_snapshot(layout));
    loaded.each<const ProgressBar>([&](Instance each, const ProgressBar&) {
        each.parent().set_angle(10);
        CHECK(each.bounds() == before);
    });
}

TEST_CASE_FIXTURE(MenuScene, "a panel that has been slid away stays away when its content changes") {
    const Instance label = add_label(menu, "Short");
    menu.move_by({-900, 0});
    label.get<Label>().set_caption("A good deal longer");
    CHECK(menu.position().x == 427 - 900);
}

TEST_CASE_FIXTURE(MenuScene,
                  "a scrolled column takes its frame along when it is hidden, moved or destroyed") {
    const Vec2 empty = menu.size();
    const Instance column = add_scroll_column(menu, {.size = {200, 200}}), frame = column.parent();
    column.set_visible(false);
    CHECK(menu.size() == empty);
    column.set_visible(true);
    move_widget(column, add_row(menu));
    CHECK(column.parent() == frame);
    CHECK(menu.size() == empty + 200.0);
    column.destroy();
    tick();
    CHECK_FALSE(frame);
    CHECK(menu.size() == empty);
}

TEST_CASE_FIXTURE(MenuScene,
                  "neither a later level nor a later box covers a dialog, and a long one fits the screen") {
    const Instance dialog = open_dialog(layout, {.text = std::string(9000, 'm')});
    const Instance later = add_column(layout, {.anchor = Anchor::center, .size = {50, 50}, .panel = true});
    const Layer scenery = layout.add_layer({}), fade = layout.add_layer({.parallax = {0, 0}});
    tick();
    CHECK(layout.layers() == std::vector{layer, scenery, menu.layer(), fade});
    CHECK(layout.top_at(later.position(), Filter::all()) != later);
    CHECK(button("OK").bounds().max.y <= 480);

    steer(0, -1);
    tap(Key::page_down);
    CHECK(focus().get<ScrollBox>().scroll() == focus().size().y);
    steer(1, 0);
    accept();
    CHECK_FALSE(dialog);
}

}  // namespace strata::test
