#pragma once

#include <strata/strata.hpp>

namespace sandbox {

inline constexpr strata::Color paper{14, 16, 30, 215}, bright{238, 241, 238}, dim{160, 170, 190},
    gold{247, 197, 72};

// Writes over a frame in units of whole pixels of the window, so that the font stays even at any size.
class Ui {
public:
    Ui(strata::Engine& engine, const strata::App& app);

    // The screen's size in units, for drawing.
    strata::Vec2 size() const { return app_.renderer().screen_area().size() / unit(); }

    // What the mouse points at depends on the window, so its size reaches ticks, and replays, as input.
    void feed_size() const;
    // The screen's size, and the mouse, in units, as this tick's input has them.
    strata::Vec2 size_in_tick() const;
    strata::Vec2 pointer() const;

    // These take the canvas of Renderer::draw_on_target.
    void fill(strata::Canvas& canvas, const strata::Rect& box, strata::Color color) const;
    void write(strata::Canvas& canvas, const strata::Rect& box, std::string_view text,
               strata::TextStyle style);
    // A band across the screen, as high as its wrapped text needs. Returns where it ends.
    double draw_bar(strata::Canvas& canvas, double top, std::string_view text, strata::Color color,
                    const strata::TextStyle& style);
    double bar_height(std::string_view text) const;

private:
    double unit() const;
    double bar_text_width() const;
    strata::Rect in_pixels(const strata::Rect& box) const;

    strata::Engine& engine_;
    const strata::App& app_;
    strata::Text pen_;
};

}  // namespace sandbox
