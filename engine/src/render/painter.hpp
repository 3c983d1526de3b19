// What turns a DrawList into pixels: a graphics driver, or the Rasterizer.
#pragma once

#include "render/draw_list.hpp"
#include "render/screen_fit.hpp"

#include <optional>

namespace strata::detail {

class Painter {
public:
    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    // Whether its device can be away for a while, as when the screen is locked. It then throws `platform`.
    virtual bool can_lose_device() const = 0;
    // Frees a page, which may never have been uploaded to.
    virtual void release(PageIndex page) = 0;
    // Memory from which it can draw the next list without a copy, if it has any.
    virtual std::span<Quad> room() { return {}; }

    // Calls `work`, which makes the calls below and runs none of the game's code.
    virtual void with_device(FunctionRef<void()> work) { work(); }
    virtual void upload(const Upload& upload) = 0;
    // Starts on an area of the target. With no background, it keeps what is there.
    virtual void begin(const PixelRect& area, std::optional<Color> background) = 0;
    // Shows it all the quads of a list, before it is asked to draw runs of them.
    virtual void take(const QuadBuffer& /*quads*/) {}
    // Returns how many draw calls it made.
    virtual std::uint64_t draw(std::span<const Quad> quads, BlendOp blend_op) = 0;
    // Between these two, drawing goes to a separate picture, which is then mixed in as a whole.
    virtual void begin_group(Color fill) = 0;
    virtual void end_group(BlendOp blend_op, std::uint8_t opacity) = 0;
    virtual void end() = 0;
};

// Draws a list between the painter's `begin` and `end`, and returns how many draw calls that took.
std::uint64_t paint(const DrawList& list, Painter& painter);

}  // namespace strata::detail
