#include "frame/frame_composer.hpp"

#include "api/canvas.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/scope_guard.hpp"
#include "base/stopwatch.hpp"
#include "render/canvas_batcher.hpp"
#include "render/compositor.hpp"
#include "render/view_batcher.hpp"

namespace strata::detail {
namespace {

thread_local bool draw_under_way = false;

PixelRect area_of(const Rect& on_screen, const RenderSurface& surface) {
    const Rect target{surface.fit.to_target(on_screen.min), surface.fit.to_target(on_screen.max)};
    return pixels_within(pixels_within(target, surface.fit.area()).rect(), surface.clip);
}

}  // namespace

DrawScope::DrawScope(EngineState& engine) : busy_(engine) {
    if (std::exchange(draw_under_way, true))
        fail(ErrorCode::invalid_argument, "a draw cannot start inside another");
}

DrawScope::~DrawScope() {
    draw_under_way = false;
}

bool DrawScope::is_held() {
    return draw_under_way;
}

void FrameComposer::forget_pages(Painter& painter) {
    atlas_.clear(painter.shading() != nullptr);
    batcher_.set_has_shaders(painter.shading() != nullptr);
    targets_.forget_pages();
}

void FrameComposer::rescue_targets(Painter& painter) {
    if (has_targets()) painter.with_device([&] { targets_.copy_all(painter); });
}

RenderSurface FrameComposer::surface_of(ImageId target) const {
    const PixelRect box{engine_.images().corner(target), engine_.images().size(target)};
    return {box, box, {box.size, box, Scaling::letterbox}, true};
}

void FrameComposer::draw_view(Painter& painter, const RenderSurface& surface, LayoutState& layout,
                              const ViewSpec& view, double share) {
    const RenderSurface on = view.into == none ? surface : surface_of(view.into);
    const PixelRect area = area_of(view.target, on);
    if (area.empty()) return;

    begin_list(painter, {&layout, view.camera, view.layers.size(), view.into});
    World& world = layout.world;
    {
        const Stopwatch watch{world.timings.batching};
        const Shot shot{on.fit, area, share, blend(layout.clock.before_tick, layout.clock.time, share)};
        batch_view(world, view, shot, batcher_, LayoutDrawables(layout));
        lighting_.add_light_map(world, view, shot, layout.ambient, batcher_);
    }
    has_left_out_normals_ |=
        painter.shading() == nullptr && atlas_.has_met_normals() && !batcher_.list().light_batches.empty();
    const Stopwatch watch{world.timings.submission};
    const Color background = view.background.value_or(layout.background);
    const Color fill = on.is_image ? premultiplied(background) : background;
    world.stats.draw_calls +=
        submit(painter, area, view.clear ? std::optional{fill} : std::nullopt, view.into, on.page);
}

void FrameComposer::draw_on_screen(Painter& painter, const RenderSurface& surface,
                                   FunctionRef<void(Canvas&)> fn) {
    const Vec2 size = engine_.screen_size();
    draw_canvas(painter, engine_.current(), area_of({{0, 0}, size}, surface),
                {.scale = surface.fit.scale(), .offset = surface.fit.to_target({0, 0})}, size, fn);
}

void FrameComposer::draw_on_layer(Painter& painter, const RenderSurface& surface, LayoutState& layout,
                                  LayerIndex layer, const ViewSpec& view, FunctionRef<void(Canvas&)> fn) {
    const Projection seen = layout.world.camera_rig.drawn_projection(layer, view.camera, view.target,
                                                                     engine_.blend_share(layout));
    const RenderSurface on = view.into == none ? surface : surface_of(view.into);
    draw_canvas(painter, &layout, area_of(view.target, on), layer_to_target(seen, on.fit), view.target.size(),
                fn, view.into);
}

void FrameComposer::draw_on_surface(Painter& painter, const RenderSurface& surface,
                                    FunctionRef<void(Canvas&)> fn) {
    draw_canvas(painter, engine_.current(), surface.clip, {}, surface.viewport.rect().max, fn);
}

PageIndex FrameComposer::open_page(Painter& painter, glm::ivec2 size) {
    PageIndex page = atlas_.reserve_page();
    const ScopeGuard unless_opened([&] {
        if (page != none) close_page(painter, page);
    });
    const auto open = [&] { painter.open_target(page, {size, {}}, Filtering::nearest); };
    return try_with_device(painter, open) ? std::exchange(page, none) : none;
}

void FrameComposer::close_page(Painter& painter, PageIndex page) {
    atlas_.free_page(page);
    painter.release(page);
}

void FrameComposer::draw_pages(Painter& painter, const RenderSurface& surface,
                               std::span<const PagePart> parts, std::optional<Color> background) {
    const PixelRect area = pixels_within(surface.fit.area().rect(), surface.clip);
    if (area.empty()) return;
    begin_list(painter, {});
    batcher_.begin_view(area.size);
    batcher_.begin_layer({});
    for (const PagePart& part : parts) {
        const Rect place = shifted(part.place, Vec2{surface.fit.area().corner - area.corner});
        const glm::vec2 from{place.min}, to{place.max};
        Quad quad{{{from, {to.x, from.y}, to, {from.x, to.y}}},
                  part.uv.min,
                  part.uv.max,
                  premultiplied(part.tint),
                  part.page};
        if (part.page == none) {
            const WhiteTexel white = atlas_.white(none);
            quad.page = white.page;
            quad.uv_from = quad.uv_to = white.uv;
        }
        batcher_.new_quad(BlendOp::over) = quad;
    }
    submit(painter, area, background, none, surface.page);
}

void FrameComposer::draw_canvas(Painter& painter, LayoutState* layout, const PixelRect& area,
                                LayerToPixels mapping, Vec2 size, FunctionRef<void(Canvas&)> fn,
                                ImageId into) {
    if (area.empty()) return;
    // The queries of an overlay are not the game's work, so they leave its counts alone.
    Stats no_layout;
    const auto counts = restore_on_exit(layout != nullptr ? layout->world.stats : no_layout);

    begin_list(painter, {});
    mapping.offset -= Vec2{area.corner};
    batcher_.begin_view(area.size);
    batcher_.begin_layer(mapping);
    const double share = layout != nullptr ? engine_.blend_share(*layout) : 1;
    CanvasBatcher canvas{batcher_, {.extent = {1, 1}}, size, share, {}, false};
    if (layout != nullptr) canvas.time = layout->clock.time;
    if (canvas.has_area()) CanvasAccess::draw(engine_, canvas, fn);
    if (canvas.drew()) submit(painter, area, std::nullopt, into);
}

// The game presents, so nothing says where a frame ends. One has when a view comes round again, or a canvas
// where there are no views. A wrong guess changes only what the atlas keeps.
void FrameComposer::begin_list(Painter& painter, const ListKey& key) {
    constexpr std::size_t most_lists = 256;
    const bool has_view =
        std::ranges::any_of(lists_, [](const ListKey& list) { return list.layout != nullptr; });
    const bool repeats = std::ranges::find(lists_, key) != lists_.end();
    if (lists_.size() == most_lists || (repeats && (key.layout != nullptr || !has_view))) {
        lists_.clear();
        atlas_.begin_frame([&](PageIndex page) { painter.release(page); });
        targets_.begin_frame(painter);
        lighting_.begin_frame();
        engine_.materials().follow_files();
    }
    lists_.push_back(key);
    atlas_.follow_store();
    batcher_.write_into(painter.room());
}

std::uint64_t FrameComposer::submit(Painter& painter, const PixelRect& area, std::optional<Color> background,
                                    ImageId into, PageIndex page) {
    const PageIndex target = into == none ? page : atlas_.target_page(into);
    if (into != none && batcher_.list().reads(target)) {
        fail(ErrorCode::invalid_argument,
             "the target " + in_quotes(engine_.images().name(into).file.path) +
                 " would be drawn into itself; leave the layer that shows it out of the view");
    }
    engine_.atlas_bytes += atlas_.bytes() - std::exchange(counted_bytes_, atlas_.bytes());
    std::uint64_t calls = 0;
    try_with_device(painter, [&] {
        atlas_.flush([&](const Upload& upload) { painter.upload(upload); });
        targets_.prepare(painter);
        calls = paint(batcher_.list(), painter, target, area, background);
        if (into != none) targets_.note_drawn(painter, into, background.has_value());
    });
    return calls;
}

bool FrameComposer::try_with_device(Painter& painter, FunctionRef<void()> work) {
    try {
        painter.with_device(work);
        warned_of_loss_ = false;
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::platform || !painter.can_lose_device()) throw;
        if (!std::exchange(warned_of_loss_, true))
            log_warning(std::string{"pictures are skipped while the device refuses them: "} +
                        cause_of(error));
        return false;
    }
}

}  // namespace strata::detail
