#include "games/kit/game_menu.hpp"

#include <utility>

using namespace strata;

namespace sandbox {
namespace {

constexpr Vec2 choice_size{240, 30};
constexpr double heading_height = 104;

Rect plate_of(const GameMenu& menu, Vec2 screen) {
    return Rect::around(
        glm::floor(screen / 2.0),
        {440, heading_height + choice_size.y * static_cast<double>(menu.choices.size()) + 20});
}

Rect choice_box(const GameMenu& menu, Vec2 screen, std::size_t index) {
    const Rect plate = plate_of(menu, screen);
    return Rect::around(
        {plate.center().x, plate.min.y + heading_height + choice_size.y * (static_cast<double>(index) + 0.5)},
        choice_size);
}

void close_menus(Layout layout) {
    layout.each<GameMenu>([](Instance open, GameMenu&) { open.destroy(); });
    layout.set_time_scale(1);
}

}  // namespace

bool steer_choice(Input input, bool pointer_moved, std::size_t& selected, std::size_t count,
                  const std::function<Rect(std::size_t)>& box_of) {
    if (input.pressed("menu.down")) selected = (selected + 1) % count;
    if (input.pressed("menu.up")) selected = (selected + count - 1) % count;

    // A mouse at rest leaves the choice to the keys.
    const bool clicked = input.pressed(MouseButton::left);
    for (std::size_t index = 0; index < count && (pointer_moved || clicked); ++index) {
        if (!box_of(index).contains(input.pointer())) continue;
        selected = index;
        if (clicked) return true;
    }
    return input.pressed("menu.confirm");
}

GameMenu::GameMenu(std::string heading, std::string line, std::vector<std::string> options, bool can_dismiss)
    : title(std::move(heading)), text(std::move(line)), choices(std::move(options)),
      dismissible(can_dismiss) {}

void GameMenu::prepare(Engine& engine) {
    const Input input = engine.input();
    const VectorDef ways = VectorDef::standard();
    input.define_action("menu.up", ways.up);
    input.define_action("menu.down", ways.down);
    input.define_action("menu.confirm", {Key::enter, Key::space, PadButton::south});
    input.define_action("menu.pause", {Key::escape, Key::p, PadButton::start});
    register_component<GameMenu>(engine, "GameMenu",
                                 {{"title", &GameMenu::title},
                                  {"text", &GameMenu::text},
                                  {"choices", &GameMenu::choices},
                                  {"dismissible", &GameMenu::dismissible},
                                  {"selected", &GameMenu::selected},
                                  {"last_pointer", &GameMenu::last_pointer}});
}

void GameMenu::draw(Canvas& canvas) const {
    const auto& style = instance().layout().engine().state<Style>();
    const Rect plate = plate_of(*this, canvas.size());
    canvas.fill_rect({{0, 0}, canvas.size()}, {11, 13, 30, 150});
    draw_plate(canvas, plate);
    Text(title, style.title).draw(canvas, {plate.min + Vec2{0, 10}, {plate.max.x, plate.min.y + 66}});

    Text("Tab other scenes     F fullscreen     F3 debug overlay", aligned(style.small, Align::center))
        .draw(canvas, {{0, canvas.size().y - 28}, canvas.size()});

    TextStyle centered = aligned(style.label, Align::center);
    centered.color = ink::stone;
    Text(text, centered)
        .draw(canvas, {plate.min + Vec2{12, 66}, {plate.max.x - 12, plate.min.y + heading_height - 6}});
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const Rect box = choice_box(*this, canvas.size(), index);
        if (index == selected) canvas.draw_rect({box.min + 2.0, box.max - 2.0}, {ink::dusk, ink::gold, 2});
        centered.color = index == selected ? ink::gold : ink::white;
        Text(choices[index], centered).draw(canvas, box);
    }
}

void open_menu(Layer layer, GameMenu menu) {
    const Layout layout = layer.layout();
    close_menus(layout);
    add_widget(layer, {{0, 0}, layout.engine().config().viewport}).add(std::move(menu));
    layout.set_time_scale(0);
}

bool menu_is_open(Layout layout) {
    return layout.count<GameMenu>() > 0;
}

std::optional<std::string> read_menu(Layout layout) {
    const Input input = layout.engine().input();
    const auto& style = layout.engine().state<Style>();
    std::optional<std::string> choice;
    layout.each<GameMenu>([&](Instance open, GameMenu& menu) {
        if (!menu.last_pointer) {
            menu.last_pointer = input.pointer();
            return;
        }
        const std::size_t before = menu.selected;
        const bool moved = std::exchange(menu.last_pointer, input.pointer()) != input.pointer();
        const auto box_of = [&](std::size_t index) { return choice_box(menu, open.size(), index); };
        if (steer_choice(input, moved, menu.selected, menu.choices.size(), box_of))
            choice = menu.choices.at(menu.selected);
        if (menu.dismissible && input.pressed("menu.pause")) choice = "";
        if (choice || menu.selected != before) style.audio->play(choice ? style.confirm : style.move);
    });
    if (choice) close_menus(layout);
    return choice;
}

}  // namespace sandbox
