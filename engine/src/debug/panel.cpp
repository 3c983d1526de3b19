#include "debug/panel.hpp"

#include "debug/palette.hpp"
#include "geometry/vector.hpp"

#include <strata/canvas.hpp>
#include <strata/engine.hpp>

#include <spdlog/fmt/fmt.h>

#include <iterator>

namespace strata::detail {
namespace {

// In the font's pixels.
constexpr double margin = 6, padding = 6, row_height = 10;
constexpr double width = 256, left_column = 112, right_column = 124;
constexpr double graph_top = 14, graph_height = 30, table_top = 47, memory_top = 149;
constexpr double keys_top = 162, height = 183;
constexpr Vec2 outer_size{width + 2 * padding, height + padding};

// The height of screen for each step of scale.
constexpr double pixels_per_scale = 340;

// A figure as text, off the heap.
class Digits {
public:
    template <class... Values> explicit Digits(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
    }
    operator std::string_view() const { return {text_.data(), text_.size()}; }

private:
    fmt::memory_buffer text_;
};

struct Panel {
    Canvas& canvas;
    Engine& engine;
    Text& pen;
    Vec2 origin;
    double scale;

    void fill(Vec2 corner, Vec2 size, Color color) const {
        canvas.fill_rect({origin + corner * scale, origin + (corner + size) * scale}, color);
    }

    void write(Vec2 at, std::string_view text, Color color, Align align = Align::left) const {
        pen.set_style({.font = &builtin_font(engine), .scale = scale, .color = color, .align = align});
        pen.set_text(text);
        pen.draw(canvas, Rect::around(origin + at * scale, {}));
    }

    void draw_rates() const {
        const FrameRates rates = engine.frame_rates();
        write({0, 0}, Digits("{:.1f} fps", rates.average), palette::bright);
        write({56, 0}, Digits("1% low {:.1f}", rates.low_1_percent), palette::dim);
        write({right_column, 0}, Digits("0.1% low {:.1f}", rates.low_0_1_percent), palette::dim);
        if (engine.paused()) write({width, 0}, "PAUSED", palette::fair, Align::right);
    }

    // A bar for each frame, the latest on the right. The line is the length of a tick.
    void draw_graph() const {
        constexpr double ticks_high = 3;
        const double tick = 1 / engine.config().tick_rate;
        const double bottom = graph_top + graph_height;
        fill({0, graph_top}, {width, graph_height}, palette::well);
        double longest = 0;
        for (std::size_t age = 0; age < static_cast<std::size_t>(width); ++age) {
            longest = std::max(longest, engine.frame_time(age));
            const double ticks = engine.frame_time(age) / tick;
            const double bar = std::ceil(std::min(ticks / ticks_high, 1.0) * graph_height * scale) / scale;
            const Color color = ticks < 1.2 ? palette::good : ticks < 2.2 ? palette::fair : palette::bad;
            fill({width - 1 - static_cast<double>(age), bottom - bar}, {1, bar}, palette::faded(color, 170));
        }
        fill({0, bottom - graph_height / ticks_high}, {width, 1}, palette::faded(palette::bright, 90));
        fill({0, graph_top}, {80, 11}, palette::paper);
        write({2, graph_top - 1}, Digits("longest {:.1f} ms", longest * 1000), palette::dim);
    }

    // Each bar is the phase's share of them all.
    void draw_phases(const Timings& timings) const {
        double total = 0;
        for (const PhaseRow& row : phase_rows) total += timings.*row.seconds;
        double y = table_top;
        write({0, y}, "Time", palette::bright);
        write({left_column, y}, Digits("{:.2f} ms", total * 1000), palette::bright, Align::right);
        for (const PhaseRow& row : phase_rows) {
            y += row_height;
            const double bar = total > 0 ? std::round(left_column * timings.*row.seconds / total) : 0;
            fill({0, y + 2}, {std::max(bar, 0.0), row_height - 1},
                 palette::faded(row.per_frame ? palette::draw : palette::tick, 90));
            write({2, y}, row.name, palette::dim);
            write({left_column, y}, Digits("{:.2f}", timings.*row.seconds * 1000), palette::bright,
                  Align::right);
        }
    }

    void draw_counters(const Stats& stats) const {
        double y = table_top;
        write({right_column, y}, "Tick", palette::bright);
        write({width, y}, Digits("{}", engine.tick_count()), palette::bright, Align::right);
        for (const CounterRow& row : counter_rows) {
            y += row_height;
            write({right_column, y}, row.name, palette::dim);
            write({width, y}, Digits("{}", stats.*row.count), palette::bright, Align::right);
        }
    }

    void draw_memory(const Stats& stats) const {
        const auto figure = [this](double x, std::string_view name, std::uint64_t bytes) {
            write({x, memory_top}, Digits("{} {:.1f} MiB", name, static_cast<double>(bytes) / (1 << 20)),
                  palette::dim);
        };
        figure(0, "images", stats.image_bytes);
        figure(88, "atlas", stats.atlas_bytes);
        figure(176, "sounds", stats.sound_bytes);
    }

    // A key is lit while its part is on.
    void draw_keys(DebugParts parts) const {
        const auto key = [this](Vec2 at, std::string_view text, bool on = false, Color color = {}) {
            write({at.x, keys_top + at.y * row_height}, text, on ? color : palette::dim);
        };
        fill({0, keys_top}, {width, 1}, palette::well);
        key({0, 0}, "F4 shapes", parts.shapes, palette::shapes);
        key({72, 0}, "F5 collision cells", parts.collision_cells, palette::collision_cells);
        key({176, 0}, "F6 render cells", parts.render_cells, palette::render_cells);
        key({0, 1}, "F7 pause", engine.paused(), palette::fair);
        key({72, 1}, "F8 step");
        key({176, 1}, "F3 hide");
    }
};

}  // namespace

void draw_debug_panel(Canvas& canvas, Rect screen, Engine& engine, const FrameMeter& meter, DebugParts parts,
                      Text& pen) {
    const auto room_in = [](const Rect& area) {
        return std::floor(std::min(area.size().x / outer_size.x, area.size().y / outer_size.y));
    };
    const Rect area = room_in(screen) >= 1 ? screen : Rect{{0, 0}, canvas.size()};
    const double scale = std::max(1.0, std::min(std::floor(area.size().y / pixels_per_scale), room_in(area)));
    const Vec2 spare = upper(area.size() - outer_size * scale, {});
    const Vec2 gap = lower(spare, Vec2{margin * scale});
    const Vec2 inset{padding, padding / 2};

    const Panel panel{canvas, engine, pen, area.min + Vec2{spare.x - gap.x, gap.y} + inset * scale, scale};
    panel.fill(-inset, outer_size, palette::paper);
    panel.draw_rates();
    panel.draw_graph();
    panel.draw_phases(meter.timings());
    panel.draw_counters(meter.stats());
    panel.draw_memory(meter.stats());
    panel.draw_keys(parts);
}

}  // namespace strata::detail
