#include "games/tactics/gestures.hpp"

namespace sandbox::tactics {

void Gestures::tick() {
    if (!idle() && steps_.front()()) steps_.pop_front();
}

void Gestures::drop() {
    steps_.clear();
    battle_.input().release_all();
}

void Gestures::once(std::function<void()> fn) {
    steps_.emplace_back([fn = std::move(fn)] {
        fn();
        return true;
    });
}

void Gestures::wait(int ticks) {
    steps_.emplace_back([ticks]() mutable { return --ticks <= 0; });
}

void Gestures::glide(std::function<Vec2()> on_screen, double top_speed) {
    steps_.emplace_back([input = battle_.input(), on_screen = std::move(on_screen), top_speed] {
        const Vec2 from = input.pointer(), to = on_screen();
        const double left = glm::distance(from, to), stride = std::clamp(left * 0.25, 3.0, top_speed);
        input.move_pointer(left <= stride ? to : from + direction(from, to) * stride);
        return left <= stride;
    });
}

// Like a player, it cannot point beyond the screen.
void Gestures::glide_to(Vec2 point, double top_speed) {
    const Vec2 screen = battle_.layout.engine().config().viewport;
    glide([=, field = battle_.field] { return glm::clamp(field.to_screen(point), Vec2(8), screen - 8.0); },
          top_speed);
}

void Gestures::tap(Control control) {
    once([=, input = battle_.input()] { input.press(control); });
    once([=, input = battle_.input()] { input.release(control); });
    wait(6);
}

void Gestures::click_button(Command command) {
    glide([point = button_box(battle_.layout, command).center()] { return point; });
    tap(MouseButton::left);
}

void Gestures::click_minimap(Vec2 point, MouseButton button) {
    glide([on_map = battle_.minimap.to_screen(point, battle_.minimap_view)] { return on_map; });
    tap(button);
}

void Gestures::click(Vec2 point, MouseButton button) {
    glide_to(point);
    tap(button);
}

void Gestures::drag(Vec2 from, Vec2 to) {
    glide_to(from);
    once([input = battle_.input()] { input.press(MouseButton::left); });
    glide_to(to, 11);
    wait(8);
    once([input = battle_.input()] { input.release(MouseButton::left); });
    wait(8);
}

void Gestures::zoom_to(int zoom) {
    glide([middle = Vec2(battle_.layout.engine().config().viewport) / 2.0] { return middle; });
    steps_.emplace_back([&battle = battle_, zoom] {
        const int now = battle.hands.zoom;
        const bool settled = battle.layout.camera().zoom() == now;
        if (settled && now != zoom) battle.input().scroll({0, now < zoom ? 1 : -1});
        return settled && now == zoom;
    });
}

}  // namespace sandbox::tactics
