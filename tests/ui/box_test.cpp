#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"
#include "ui/player.hpp"

namespace strata::test {
namespace {

Instance block(const WidgetParent& parent, const WidgetDef& def) {
    return add_picture(parent, {}, def);
}

}  // namespace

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
