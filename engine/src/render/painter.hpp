// What turns batches into pixels: a graphics driver, or the Rasterizer.
#pragma once

#include "render/draw_list.hpp"

namespace strata::detail {

// One of a painter's spare pictures, each of the size of the area that it has begun. `none` is that area.
using PictureIndex = std::uint32_t;

// What only a painter with shaders can do. Like the Painter's own, these return how many draw calls they
// made.
class ShadingPainter {
public:
    // Draws which way each pixel of a batch faces, in place of its colours.
    virtual std::uint64_t draw_normals(const Batch& batch) = 0;
    // Draws a batch of the light map as it falls on a picture of normals.
    virtual std::uint64_t draw_light(const Batch& batch, PictureIndex normals) = 0;
    // Draws a picture through a material. `original` is what the effect's first pass was given.
    virtual std::uint64_t draw_through(const Shading& shading, PictureIndex picture,
                                       PictureIndex original) = 0;
    // Makes transparent only the part of a picture that is being drawn into.
    virtual void clear_clip() = 0;
    // Draws an instance through its material, from the picture that has its batches.
    virtual std::uint64_t draw_whole(const Whole& whole, BlendOp blend_op, PictureIndex picture) = 0;
    // Compiles a material, and returns its mistake, if it has one. It is due outside `begin` and `end`.
    virtual std::optional<std::string> prepare(const MaterialData& material) = 0;

protected:
    ~ShadingPainter() = default;
};

class Painter {
public:
    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    // Null if it has no shaders. It is then given no shaded quads.
    virtual ShadingPainter* shading() { return nullptr; }
    // Whether its device can be away for a while, as when the screen is locked. It then throws `platform`.
    virtual bool can_lose_device() const { return false; }
    // Frees a page, which may never have been uploaded to.
    virtual void release(PageIndex page) = 0;
    // Memory from which it can draw the next list without a copy, if it has any.
    virtual std::span<Quad> room() { return {}; }

    // Calls `work`, which makes the calls below and runs none of the game's code.
    virtual void with_device(FunctionRef<void()> work) { work(); }
    virtual void upload(const Upload& upload) = 0;
    // Makes a page that can be drawn into. It has those pixels, or is transparent if there are none.
    virtual void open_target(PageIndex page, const Bitmap& pixels, Filtering filtering) = 0;
    // Of a page from `open_target`.
    virtual void read_target(PageIndex page, Bitmap& pixels) = 0;

    // Starts on an area of a target's page, or of its own surface if that is `none`. With no background, it
    // keeps what is there. The batches that follow are the list's.
    virtual void begin(const DrawList& list, PageIndex target, const PixelRect& area,
                       std::optional<Color> background) = 0;
    // What follows is drawn into a part of a picture. A `fill` is for all of it, and is due before its first
    // use.
    virtual void draw_into(PictureIndex picture, const PixelRect& clip, std::optional<Color> fill) = 0;
    // Returns how many draw calls it made.
    virtual std::uint64_t draw(const Batch& batch) = 0;
    // Draws another picture, multiplied by a colour, in one call.
    virtual void mix(PictureIndex picture, BlendOp blend_op, Color tint) = 0;
    virtual void end() = 0;
};

}  // namespace strata::detail
