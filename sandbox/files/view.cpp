#include "files/bars.hpp"
#include "files/commands.hpp"
#include "files/live_document.hpp"

#include <strata/formats/level.hpp>

#include <glm/common.hpp>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <utility>

using namespace strata;

namespace sandbox {
namespace {

constexpr glm::ivec2 viewport{854, 480};
constexpr double pan_speed = 600;  // screen pixels a second
constexpr double min_zoom = 1.0 / 64, max_zoom = 64;
constexpr std::uint64_t ticks_between_polls = 10;
// A load that failed may have lacked a file that is not watched yet, so it is tried again.
constexpr std::uint64_t ticks_between_retries = 120;
constexpr Color paper{14, 16, 30, 215}, alarm{130, 20, 30, 235};
constexpr Color bright{238, 241, 238}, dim{160, 170, 190}, gold{247, 197, 72};

void draw_shape(Canvas& canvas, Instance marker, const Shape& shape, double width) {
    for (const Shape& part : shape.parts()) draw_shape(canvas, marker, part, width);
    if (shape.kind() == Shape::Kind::compound) return;
    const std::span<const Vec2> corners = shape.points();
    std::vector<Vec2> points(corners.begin(), corners.end());
    if (shape.kind() == Shape::Kind::circle) {
        for (int degrees = 0; degrees < 360; degrees += 10) points.push_back(0.5 + heading(degrees) * 0.5);
    }
    for (Vec2& point : points) point = marker.point_at(point);
    canvas.draw_polyline(points, width, gold, shape.kind() != Shape::Kind::polyline);
}

void draw_outline(Canvas& canvas, Instance marker) {
    const LevelObject& object = marker.get<LevelObject>();
    const double width = 1.5 / canvas.pixels_per_unit();
    if (!object.points.empty())
        return canvas.draw_polyline(object.points, width, gold, object.kind == LevelObjectKind::polygon);
    if (marker.size() == Vec2{}) return canvas.fill_circle(marker.position(), 3 * width, gold);
    draw_shape(canvas, marker, marker.shape(), width);
}

// The window and its input belong to an engine with nothing in it, so that they outlast each document.
class Viewer {
public:
    explicit Viewer(const Options& options)
        : live_(options.file, options.level, {.viewport = viewport}), name_(options.file.filename().string()),
          app_(engine_, {.driver = options.renderer, .headless = options.headless}) {
        engine_.input().define_vector("pan", VectorDef::standard());
        engine_.add_layout({.name = "viewer"}).on_tick([this](double dt) { tick(dt); });
        app_.on_draw([this](SDL_Renderer*) { draw(); });
        show_document();
        fit();
    }

    App& app() { return app_; }

private:
    Camera camera() const { return live_.document().layout.camera(); }

    void show_document() {
        renderer_.reset();
        shown_ = live_.engine();
        renderer_.emplace(*shown_, app_.sdl_renderer());
        live_.document().layout.set_bounds(std::nullopt);
        app_.set_title(fmt::format("Strata: {}", name_));
    }

    // Whole zooms keep pixel art even.
    void fit() {
        const Rect area = live_.document().area;
        const Vec2 room = (Vec2(viewport) - Vec2{8, 48}) / glm::max(area.size(), 1.0);
        const double zoom = std::min(room.x, room.y);
        zoom_ = std::clamp(zoom > 1 ? std::floor(zoom) : zoom, min_zoom, max_zoom);
        center_ = area.center();
    }

    void tick(double dt) {
        const Input input = engine_.input();
        if (input.pressed(Key::escape)) app_.quit();
        if (input.pressed(Key::f)) app_.set_fullscreen(!app_.fullscreen());
        if (input.pressed(Key::home)) fit();
        if (input.pressed(Key::digit_1)) zoom_ = 1;
        if (input.pressed(Key::o)) markers_ = !markers_;
        steer(input, dt);
        follow_files(input);
        shown_->tick();
    }

    void steer(Input input, double dt) {
        const Vec2 pointer = input.pointer(), before = std::exchange(pointer_, pointer);
        for (const MouseButton button : {MouseButton::left, MouseButton::middle, MouseButton::right}) {
            if (!input.down(button) || input.pressed(button)) continue;
            center_ += (before - pointer) / zoom_;
            break;
        }
        center_ += input.vector("pan") * pan_speed * dt / zoom_;

        const bool in = input.down(Key::equals) || input.down(Key::keypad_plus);
        const bool out = input.down(Key::minus) || input.down(Key::keypad_minus);
        if (in != out) zoom_about({}, (in ? 2 : -2) * dt);
        zoom_about(pointer - Vec2(viewport) / 2.0, input.wheel().y / 4);
    }

    // What lies at `fixed`, in screen pixels from the middle, stays there.
    void zoom_about(Vec2 fixed, double doublings) {
        const double zoom = std::clamp(zoom_ * portable::exp2(doublings), min_zoom, max_zoom);
        center_ += fixed / zoom_ - fixed / zoom;
        zoom_ = zoom;
    }

    void follow_files(Input input) {
        const std::string old_error = live_.error(), old_level = live_.document().level;
        const auto every = [this](std::uint64_t ticks) { return engine_.tick_count() % ticks == 0; };
        const int step = int{input.pressed(Key::page_down)} - int{input.pressed(Key::page_up)};
        const bool due = input.pressed(Key::r) || (every(ticks_between_polls) && live_.changed()) ||
                         (every(ticks_between_retries) && !old_error.empty());
        if (step != 0 ? live_.step_level(step) : due && live_.reload()) {
            show_document();
            if (live_.document().level != old_level) fit();
        } else if (live_.error() != old_error) {
            fmt::print(stderr, "strata_sandbox: {}\n", live_.error());
        }
    }

    void draw() {
        camera().set_zoom(zoom_);
        camera().teleport(center_);
        renderer_->draw(live_.document().layout);
        if (markers_) draw_markers();
        app_.renderer().draw_on_target([this](Canvas& canvas) { draw_notes(canvas); });
    }

    void draw_markers() {
        const std::vector<Instance>& markers = live_.document().markers;
        for (const Layer layer : live_.document().layout.layers()) {
            if (!layer.visible()) continue;
            renderer_->draw_on_layer(layer, [&](Canvas& canvas) {
                for (const Instance marker : markers) {
                    if (marker.layer() == layer && marker.visible()) draw_outline(canvas, marker);
                }
            });
        }
    }

    void draw_notes(Canvas& canvas) {
        const Document& document = live_.document();
        const Vec2 at = glm::floor(center_ + (pointer_ - Vec2(viewport) / 2.0) / zoom_);
        std::string status = name_;
        std::string help = "Drag, arrows pan     Wheel, + - zoom     1 actual size     Home fit     "
                           "O objects     R reload     ";
        if (document.levels.size() > 1) {
            const auto number =
                std::ranges::find(document.levels, document.level) - document.levels.begin() + 1;
            status += fmt::format("     {} ({} of {})", document.level, number, document.levels.size());
            help += "PgUp, PgDn level     ";
        }
        status += fmt::format("     {:.0f}%     {:.0f}, {:.0f}", zoom_ * 100, at.x, at.y);
        help += "F fullscreen     Esc quit";

        double top = bars_.draw(canvas, 0, status, paper, bright);
        if (!live_.error().empty()) {
            const std::string trouble = live_.error() + "\nShowing what last loaded.";
            top = bars_.draw(canvas, top, trouble, alarm, bright);
        }
        if (const std::size_t count = document.warnings.size(); count > 0) {
            const std::string more = count > 1 ? fmt::format(" ({} more in the log)", count - 1) : "";
            bars_.draw(canvas, top, document.warnings.front() + more, paper, gold);
        }
        bars_.draw(canvas, bars_.size().y - bars_.height(help), help, paper, dim);
    }

    LiveDocument live_;
    std::string name_;
    Engine engine_{{.viewport = viewport}};
    App app_;
    Bars bars_{engine_, app_};
    std::shared_ptr<Engine> shown_;  // outlives its renderer
    std::optional<Renderer> renderer_;
    Vec2 center_{}, pointer_{};
    double zoom_ = 1;
    bool markers_ = true;
};

}  // namespace

void view_file(const Options& options) {
    Viewer viewer(options);
    std::uint64_t frames = 0;
    while (frames != options.frames && viewer.app().frame()) ++frames;
    if (!options.screenshot.empty()) viewer.app().save_screenshot(options.screenshot);
}

}  // namespace sandbox
