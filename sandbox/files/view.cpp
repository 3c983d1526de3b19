#include "files/bars.hpp"
#include "files/commands.hpp"
#include "files/live_document.hpp"
#include "files/outlines.hpp"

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

// Zooming out stops where a view would hold about this many levels.
constexpr double most_levels_in_view = 400;

double least_zoom(const Document& document) {
    const auto count = static_cast<double>(document.parts.size());
    if (count <= most_levels_in_view) return min_zoom;
    double area = 0;
    for (const LevelInfo& part : document.parts) area += part.bounds.size().x * part.bounds.size().y;
    const double zoom = std::sqrt(viewport.x * viewport.y * count / (most_levels_in_view * area));
    return std::clamp(zoom, min_zoom, max_zoom);
}

// Which part of its file it is, and what the keys for that are.
std::pair<std::string, std::string> describe(const Document& document) {
    const auto place = [](const auto& all, const auto& one) {
        return fmt::format("({} of {})", std::ranges::find(all, one) - all.begin() + 1, all.size());
    };
    if (document.levels.size() > 1)
        return {fmt::format("     {} {}", document.level, place(document.levels, document.level)),
                "PgUp, PgDn level     Enter world     "};
    if (!document.is_world()) return {};
    const std::string count =
        fmt::format("     {} of {} levels placed", find_stream(document.layout).placed_parts().size(),
                    document.parts.size());
    if (document.storeys.size() == 1) return {count, "N names     Enter level     "};
    const Storey& storey = document.storey;
    return {fmt::format("     {}{}depth {} {}{}", storey.world, storey.world.empty() ? "" : ", ",
                        storey.depth, place(document.storeys, storey), count),
            "N names     PgUp, PgDn world or depth     Enter level     "};
}

// The window and its input belong to an engine with nothing in it, so that they outlast each document.
class Viewer {
public:
    explicit Viewer(const Options& options)
        : live_(options.file, {.level = options.level, .whole = options.level.empty()},
                {.viewport = viewport}),
          name_(options.file.filename().string()),
          app_(engine_, {.driver = options.renderer, .headless = options.headless}) {
        engine_.input().define_vector("pan", VectorDef::standard());
        engine_.add_layout({.name = "viewer"}).on_tick([this](double dt) { tick(dt); });
        app_.on_draw([this](SDL_Renderer*) { draw(); });
        show_document();
        fit();
        advance();
    }

    App& app() { return app_; }

private:
    Camera camera() const { return live_.document().layout.camera(); }

    void show_document() {
        renderer_.reset();
        shown_ = live_.engine();
        renderer_.emplace(*shown_, app_.sdl_renderer());
        live_.document().layout.set_bounds(std::nullopt);
        least_zoom_ = least_zoom(live_.document());
        reported_.clear();
        app_.set_title(fmt::format("Strata: {}", name_));
    }

    // Whole zooms keep pixel art even.
    void fit() {
        const Rect area = live_.document().area;
        const Vec2 room = (Vec2(viewport) - Vec2{8, 48}) / glm::max(area.size(), 1.0);
        const double zoom = std::min(room.x, room.y);
        zoom_ = std::clamp(zoom > 1 ? std::floor(zoom) : zoom, least_zoom_, max_zoom);
        center_ = area.center();
        // The middle of a world that is too large to show may be empty.
        if (zoom_ > zoom && live_.document().is_world())
            center_ = live_.document().parts.front().bounds.center();
    }

    void tick(double dt) {
        const Input input = engine_.input();
        if (input.pressed(Key::escape)) app_.quit();
        if (input.pressed(Key::f)) app_.set_fullscreen(!app_.fullscreen());
        if (input.pressed(Key::home)) fit();
        if (input.pressed(Key::digit_1)) zoom_ = 1;
        if (input.pressed(Key::o)) markers_ = !markers_;
        if (input.pressed(Key::n)) names_ = !names_;
        steer(input, dt);
        follow_files(input);
        advance();
    }

    // A world's tick places the levels that the camera sees.
    void advance() {
        camera().set_zoom(zoom_);
        camera().teleport(center_);
        shown_->tick();
        for (const auto& [level, error] : live_.document().sources->broken) {
            if (reported_.insert(level).second) fmt::print(stderr, "strata_sandbox: {}\n", error);
        }
    }

    Vec2 pointed_at() const { return center_ + (pointer_ - Vec2(viewport) / 2.0) / zoom_; }

    // That of a world under the pointer, or else in the middle of the window.
    std::optional<Part> chosen_level() const {
        const Stream stream = find_stream(live_.document().layout);
        if (!stream) return {};
        const std::optional<Part> pointed = stream.part_at(pointed_at());
        return pointed ? pointed : stream.part_at(center_);
    }

    bool switch_between_world_and_level() {
        if (live_.document().levels.size() > 1) return live_.show_world();
        const std::optional<Part> level = chosen_level();
        return level && live_.show_level(level->name);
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
        const double zoom = std::clamp(zoom_ * portable::exp2(doublings), least_zoom_, max_zoom);
        center_ += fixed / zoom_ - fixed / zoom;
        zoom_ = zoom;
    }

    void follow_files(Input input) {
        const std::string old_error = live_.error(), old_level = live_.document().level;
        const Storey old_storey = live_.document().storey;
        const auto every = [this](std::uint64_t ticks) { return engine_.tick_count() % ticks == 0; };
        const int step = int{input.pressed(Key::page_down)} - int{input.pressed(Key::page_up)};
        const bool due = input.pressed(Key::r) || (every(ticks_between_polls) && live_.changed()) ||
                         (every(ticks_between_retries) && !old_error.empty());
        const bool is_new = input.pressed(Key::enter) ? switch_between_world_and_level()
                            : step != 0               ? live_.step(step)
                                                      : due && live_.reload();
        if (is_new) {
            show_document();
            if (live_.document().level != old_level || live_.document().storey != old_storey) fit();
        } else if (live_.error() != old_error) {
            fmt::print(stderr, "strata_sandbox: {}\n", live_.error());
        }
    }

    void draw() {
        renderer_->draw(live_.document().layout);
        if (markers_) outline_objects(*renderer_, live_.document());
        if (names_) outline_levels(*renderer_, live_.document());
        app_.renderer().draw_on_target([this](Canvas& canvas) { draw_notes(canvas); });
    }

    void draw_notes(Canvas& canvas) {
        const Document& document = live_.document();
        const Vec2 at = glm::floor(pointed_at());
        std::string status = name_;
        std::string help = "Drag, arrows pan     Wheel, + - zoom     1 actual size     Home fit     "
                           "O objects     R reload     ";
        const auto [place, keys] = describe(document);
        status += place;
        help += keys;
        status += fmt::format("     {:.0f}%     {:.0f}, {:.0f}", zoom_ * 100, at.x, at.y);
        if (const std::optional<Part> level = chosen_level()) status += "     " + level->name;
        help += "F fullscreen     Esc quit";

        double top = bars_.draw(canvas, 0, status, paper, bright);
        if (!live_.error().empty()) {
            const std::string trouble = live_.error() + "\nShowing what last loaded.";
            top = bars_.draw(canvas, top, trouble, alarm, bright);
        }
        const auto first_of = [](const std::string& first, std::size_t count) {
            return count > 1 ? fmt::format("{} ({} more in the log)", first, count - 1) : first;
        };
        if (const auto& broken = document.sources->broken; !broken.empty())
            top = bars_.draw(canvas, top, first_of(broken.begin()->second, broken.size()), alarm, bright);
        if (const auto& warnings = document.sources->warnings; !warnings.empty())
            bars_.draw(canvas, top, first_of(warnings.front(), warnings.size()), paper, gold);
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
    double zoom_ = 1, least_zoom_ = min_zoom;
    bool markers_ = true, names_ = true;
    std::set<std::string> reported_;  // the broken levels whose errors have been printed
};

}  // namespace

void view_file(const Options& options) {
    Viewer viewer(options);
    std::uint64_t frames = 0;
    while (frames != options.frames && viewer.app().frame()) ++frames;
    if (!options.screenshot.empty()) viewer.app().save_screenshot(options.screenshot);
}

}  // namespace sandbox
