// One renderer's part in a transition. The old layout is a picture that was taken at the change. The new one
// is drawn whole into a second picture in each frame, so its views and effects look as they do afterwards.
#pragma once

#include "frame/frame_composer.hpp"

namespace strata::detail {

// The caller holds a DrawScope round each call that takes a painter.
class TransitionPictures {
public:
    // Draws the current layout's own views on a surface.
    using DrawLayout = FunctionRef<void(const RenderSurface&)>;

    TransitionPictures(EngineState& engine, FrameComposer& composer) : engine_(engine), composer_(composer) {}

    bool empty() const { return old_.page == none && new_.page == none; }
    // For a new painter, which has neither.
    void forget() { old_ = new_ = {}; }

    // Draws the current layout, in its transition if it has one.
    void draw(Painter& painter, const RenderSurface& surface, DrawLayout draw_layout);
    // Keeps what that would draw now on a screen that is fitted so.
    void capture(Painter& painter, const ScreenFit& fit, std::uint64_t picture, DrawLayout draw_layout);

private:
    struct Picture {
        PageIndex page = none;
        glm::ivec2 size{};
    };

    // Empties it for a screen that is fitted so. Nothing if that has no area, or the device is away.
    std::optional<RenderSurface> open(Painter& painter, Picture& picture, const ScreenFit& fit);
    void close(Painter& painter, Picture& picture);

    EngineState& engine_;
    FrameComposer& composer_;
    Picture old_, new_;
    std::uint64_t old_name_ = 0;  // see TransitionRun::picture
};

}  // namespace strata::detail
