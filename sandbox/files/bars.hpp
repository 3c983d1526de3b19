#pragma once

#include <strata/strata.hpp>

namespace sandbox {

// Bands of text across the viewer's frame, which another engine has drawn. They are measured in units of
// whole pixels of the window, so that the font stays even at any size.
class Bars {
public:
    Bars(strata::Engine& engine, const strata::App& app) : engine_(engine), app_(app) {}

    // The screen's size.
    strata::Vec2 size() const { return app_.renderer().screen_area().size() / unit(); }
    // What a text needs when it is wrapped.
    double height(std::string_view text) const;
    // Takes the canvas of Renderer::draw_on_target. Returns where the bar ends.
    double draw(strata::Canvas& canvas, double top, std::string_view text, strata::Color paper,
                strata::Color ink);

private:
    double unit() const;
    double text_width() const;
    strata::Rect in_pixels(const strata::Rect& box) const;

    strata::Engine& engine_;
    const strata::App& app_;
    strata::Text pen_;
};

}  // namespace sandbox
