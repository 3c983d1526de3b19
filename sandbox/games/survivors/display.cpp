// The bars, counters and announcements over the game.
#include "games/survivors/offer.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

namespace sandbox::survivors {
namespace {

void draw_bar(Canvas& canvas, const Rect& box, double share, Color color) {
    canvas.fill_rect({box.min - 2.0, box.max + 2.0}, ink::night);
    canvas.fill_rect(box, ink::dusk);
    const double end = box.min.x + 2 * std::ceil(box.size().x * std::clamp(share, 0.0, 1.0) / 2);
    canvas.fill_rect({box.min, {end, box.max.y}}, color);
    canvas.fill_rect({box.min, {end, box.min.y + 2}}, {255, 255, 255, 110});
}

// Formats on the stack, since it runs in every tick.
template <class... Values>
void write(Instance label, fmt::format_string<Values...> format, Values&&... values) {
    fmt::memory_buffer text;
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
    label.get<Text>().set_text({text.data(), text.size()});
}

}  // namespace

void Display::draw(Canvas& canvas) const {
    const Layout layout = instance().layout();
    const auto& cast = layout.engine().state<Cast>();
    const auto& progress = layout.state<Progress>();
    const Vec2 screen = canvas.size();

    // The sky darkens towards the top, so that the counters can be read over any crowd.
    for (int band = 0; band < 20; ++band) {
        const auto alpha = static_cast<std::uint8_t>(160 - 8 * band);
        canvas.fill_rect({{0, 4 * band}, {screen.x, 4 * band + 4}}, {11, 13, 30, alpha});
    }
    draw_bar(canvas, {{2, 2}, {screen.x - 2, 8}}, 1.0 * progress.experience / progress.experience_needed(),
             ink::blue);
    draw_bar(canvas, {{34, 24}, {34 + progress.full_health(), 36}}, progress.health / progress.full_health(),
             ink::red);
    canvas.draw_image(cast.picture("heart icon"), {{10, 18}, {36, 42}});
    canvas.draw_image(cast.picture("skull icon"), Rect::around({screen.x - 20, 29}, {18, 18}));

    // The moon crosses the night.
    const Rect sky = Rect::around({screen.x / 2, 54}, {140, 4});
    const double hour = std::min(layout.time() / dawn, 1.0);
    draw_bar(canvas, sky, hour, ink::gold);
    canvas.draw_image(cast.picture("moon"),
                      Rect::around({sky.min.x + std::round(hour * sky.size().x), 54}, {13, 13}));

    Vec2 slot{26, 62};
    for (std::size_t gift = 0; gift < gift_count; ++gift) {
        if (progress.ranks.at(gift) == 0) continue;
        draw_gift(canvas, cast, static_cast<Gift>(gift), progress.ranks.at(gift), slot);
        slot.y += 42;
    }
}

void announce(const Night& night, std::string_view heading, std::string_view line, double seconds) {
    const double width = night.layout.engine().config().viewport.x;
    const Instance title = add_text(night.display, {{0, 76}, {width, 130}}, heading, night.style.title);
    const Instance text =
        add_text(night.display, {{0, 130}, {width, 150}}, line, aligned(night.style.label, Align::center));
    for (const Instance label : {title, text}) {
        label.add(Fade{.in = 0.2, .wait = seconds, .out = 0.6});
    }
}

void start_display(const Night& night) {
    const Vec2 screen = night.layout.engine().config().viewport;
    const Layer layer = night.display;
    add_decal(layer, {{0, 0}, screen}).add(Display{});
    TextStyle large = aligned(night.style.label, Align::center);
    large.scale = 2;
    const Instance clock = add_text(layer, Rect::around({screen.x / 2, 30}, {200, 32}), "", large);
    const Instance kills =
        add_text(layer, {{0, 18}, {screen.x - 34, 40}}, "", aligned(night.style.label, Align::right));
    const Instance level =
        add_text(layer, {{0, 40}, {screen.x - 12, 60}}, "", aligned(night.style.label, Align::right));
    const Instance census =
        add_text(layer, {{0, 60}, {screen.x - 12, 76}}, "", aligned(night.style.small, Align::right));

    const auto refresh = [&night, clock, kills, level, census](double) {
        const int left = static_cast<int>(std::ceil(std::max(0.0, dawn - night.layout.time())));
        write(clock, "{}:{:02}", left / 60, left % 60);
        write(kills, "{}", night.progress.kills);
        write(level, "Level {}", night.progress.level);
        write(census, "{} monsters, {} shots", night.layout.count(night.cast.horde),
              night.layout.count(night.cast.shots));
    };
    night.layout.on_tick(refresh, Phase::late, 1);

    announce(night, "Last Lantern", "Live until dawn. Gather gems to grow strong.", 4);
    add_text(
        layer, {{0, screen.y - 90}, {screen.x, screen.y - 50}},
        "Walk with the arrows, WASD, a stick or the held mouse.\nYour spells cast themselves. Esc pauses.",
        aligned(night.style.label, Align::center))
        .add(Fade{.wait = 6});
}

}  // namespace sandbox::survivors
