// What the touch controls hold, and how they look. TouchSystem works them.
#include "api/find_state.hpp"
#include "base/check.hpp"
#include "behaviors/touch_system.hpp"
#include "geometry/vector.hpp"

#include <strata/archive.hpp>
#include <strata/canvas.hpp>
#include <strata/font.hpp>

#include <array>

namespace strata {

using namespace detail;

namespace {

Color thinned(Color color, double share) {
    color.a = static_cast<std::uint8_t>(color.a * share);
    return color;
}

bool is_control_shown(Instance control, bool always) {
    const auto* const system = control ? find_state<TouchSystem>(control.layout()) : nullptr;
    return always || (system != nullptr && system->has_seen_finger());
}

// A dark plate in a light ring, so that it shows on any scenery.
void draw_plate(Canvas& canvas, Color color, bool held) {
    const double rim = std::min(canvas.size().x, canvas.size().y) / 40;
    canvas.draw_ellipse({{0, 0}, canvas.size()}, {.fill = {12, 14, 24, 96},
                                                  .outline = thinned(color, held ? 0.9 : 0.55),
                                                  .outline_width = std::max(rim, 1.0)});
}

}  // namespace

TouchStick::TouchStick(TouchStickDef def) : def_(std::move(def)) {
    const ApiCall call;
    if (def_.vector.empty()) fail(ErrorCode::invalid_argument, "a touch stick needs the name of a vector");
    if (not_negative(def_.dead_zone, "a dead zone") >= 1) reject("a dead zone", "below 1", def_.dead_zone);
}

void TouchStick::install(Layout layout) {
    layout.state<TouchSystem>();
}

void TouchStick::draw(Canvas& canvas) const {
    if (!is_control_shown(instance(), def_.always_shown)) return;
    const Vec2 radius = canvas.size() / 2.0;
    draw_plate(canvas, def_.color, held());
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        const auto at = [&](double along, double across) {
            return radius * (way * along + Vec2{-way.y, way.x} * across + 1.0);
        };
        canvas.fill_polygon(std::array{at(0.82, 0), at(0.68, 0.12), at(0.68, -0.12)},
                            thinned(def_.color, 0.45));
    }
    canvas.draw_ellipse(Rect::around(radius * (knob_ * TouchSystem::knob_travel + 1.0),
                                     canvas.size() * TouchSystem::knob_radius),
                        {.fill = thinned(def_.color, held() ? 0.85 : 0.55),
                         .outline = {12, 14, 24, 64},
                         .outline_width = std::min(radius.x, radius.y) / 40});
}

void TouchStick::fields(Archive& archive) {
    archive("vector", def_.vector);
    archive("dead_zone", def_.dead_zone);
    archive("color", def_.color);
    archive("always_shown", def_.always_shown);
    archive("finger", finger_, std::nullopt);
    archive("knob", knob_, {});
    if (!archive.loading()) return;
    def_ = TouchStick(def_).def_;
    finite(knob_, "a stick's knob");
}

TouchButton::TouchButton(TouchButtonDef def) : def_(std::move(def)) {
    const ApiCall call;
    if (def_.action.empty()) fail(ErrorCode::invalid_argument, "a touch button needs the name of an action");
}

void TouchButton::install(Layout layout) {
    layout.state<TouchSystem>();
}

void TouchButton::draw(Canvas& canvas) const {
    if (!is_control_shown(instance(), def_.always_shown)) return;
    const Vec2 size = canvas.size();
    draw_plate(canvas, def_.color, held());
    canvas.draw_ellipse(Rect::around(size / 2.0, size * 0.84),
                        {.fill = thinned(def_.color, held() ? 0.5 : 0.14)});
    const Vec2 room = size * 0.68;
    if (const Image icon = canvas.image()) {
        const Vec2 fit = room / Vec2(icon.size());
        return canvas.draw_image(icon, Rect::around(size / 2.0, Vec2(icon.size()) * std::min(fit.x, fit.y)));
    }
    if (def_.label.empty() || !instance()) return;
    Engine& engine = instance().layout().engine();
    TextStyle style{.font = &builtin_font(engine),
                    .color = def_.color,
                    .align = Align::center,
                    .vertical_align = VerticalAlign::center,
                    .wrap = false};
    if (label_.text() != def_.label) {
        label_.set_text(def_.label);
        label_size_ = measure_text(engine, def_.label, style).size;
    }
    const Vec2 fit = room / upper(label_size_, {1, 1});
    style.scale = std::max(std::floor(std::min(fit.x, fit.y)), 1.0);
    label_.set_style(style);
    label_.draw(canvas, {{0, 0}, size});
}

void TouchButton::fields(Archive& archive) {
    archive("action", def_.action);
    if (!archive.hashing()) archive("label", def_.label);  // as a Text's words, which may be translated
    archive("color", def_.color);
    archive("always_shown", def_.always_shown);
    archive("fingers", fingers_, {});
    if (archive.loading()) def_ = TouchButton(def_).def_;
}

}  // namespace strata
