#include "frame/transition_pictures.hpp"

#include "base/scope_guard.hpp"
#include "base/scratch.hpp"

namespace strata::detail {
namespace {

// What a moment of a transition shows, from back to front. Places are in pixels from the screen's corner.
struct TransitionFrame {
    // A part of a picture, and how far it is moved.
    struct Part {
        Rect shown{};
        Vec2 offset{};
        double opacity = 1;
    };

    Part arriving, leaving;
    double veil = 0;  // the opacity of the colour over both
};

TransitionFrame fade_frame(const Rect& screen, double alpha, double progress, bool has_old) {
    // The pictures change places while the veil hides that, and take as long as it lets them be seen.
    const double old_opacity =
        alpha < 1 ? std::clamp(0.5 - (progress - 0.5) / (1 - alpha), 0.0, 1.0) : progress < 0.5;
    const double distance = has_old ? std::abs(progress - 0.5) : std::max(progress - 0.5, 0.0);
    return {{old_opacity == 1 && has_old ? Rect{} : screen}, {screen, {}, old_opacity}, 1 - 2 * distance};
}

TransitionFrame frame_of(const Transition& transition, Vec2 size, double progress, bool has_old) {
    const Rect screen{{}, size};
    if (transition.kind == TransitionKind::fade)
        return fade_frame(screen, transition.color.a / 255.0, progress, has_old);
    if (!has_old) return {{screen}, {}};

    constexpr std::array<Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    const Vec2 whole_way = ways[static_cast<std::size_t>(transition.direction)] * size;
    const Vec2 gone{std::round(whole_way.x * progress), std::round(whole_way.y * progress)};
    if (transition.kind == TransitionKind::slide) return {{screen, gone - whole_way}, {screen, gone}};
    const auto on_screen = [&](Vec2 offset) {
        return Rect{upper(offset, {0, 0}), lower(size + offset, size)};
    };
    return {{on_screen(gone - whole_way)}, {on_screen(gone)}};
}

}  // namespace

void TransitionPictures::draw(Painter& painter, const RenderSurface& surface, DrawLayout draw_layout) {
    const TransitionRun* const found = engine_.transition();
    if (found == nullptr || found->picture != old_name_) close(painter, old_);
    if (found == nullptr) {
        close(painter, new_);
        return draw_layout(surface);
    }
    const TransitionRun run = *found;  // a drawable may end it
    const double progress = run.progress(engine_.config().tick_rate, engine_.blend_share());
    const std::optional<RenderSurface> offscreen = open(painter, new_, surface.fit);
    if (!offscreen) return draw_layout(surface);
    draw_layout(*offscreen);

    const Vec2 size{new_.size};
    const TransitionFrame frame = frame_of(run.transition, size, progress, old_.page != none);
    Scratch<PagePart> parts;
    const auto add = [&](const Picture& picture, const TransitionFrame::Part& part) {
        if (picture.page == none || part.opacity == 0 || part.shown.size().x * part.shown.size().y == 0)
            return;
        // One from a screen of another shape covers this one, and is not stretched.
        const Vec2 ratio = size / Vec2{picture.size};
        const auto uv = [&](Vec2 place) { return (place / size - 0.5) * (ratio / longer_side(ratio)) + 0.5; };
        parts.push_back({picture.page,
                         {uv(part.shown.min), uv(part.shown.max)},
                         shifted(part.shown, part.offset),
                         {255, 255, 255, to_channel(part.opacity)}});
    };
    add(new_, frame.arriving);
    add(old_, frame.leaving);
    Color veil = run.transition.color;
    veil.a = to_channel(frame.veil * veil.a / 255);
    if (veil.a > 0) parts.push_back({none, {}, {{}, size}, veil});
    composer_.draw_pages(painter, surface, parts);
}

void TransitionPictures::capture(Painter& painter, const ScreenFit& fit, std::uint64_t picture,
                                 DrawLayout draw_layout) {
    Picture taken;
    const ScopeGuard close_spare([&] { close(painter, taken); });
    const std::optional<RenderSurface> offscreen = open(painter, taken, fit);
    if (!offscreen) return;
    draw(painter, *offscreen, draw_layout);
    std::swap(old_, taken);
    old_name_ = picture;
}

std::optional<RenderSurface> TransitionPictures::open(Painter& painter, Picture& picture,
                                                      const ScreenFit& fit) {
    const PixelRect all{{}, fit.area().size};
    if (picture.size != all.size) close(painter, picture);
    if (all.empty()) return std::nullopt;
    if (picture.page == none) picture = {composer_.open_page(painter, all.size), all.size};
    if (picture.page == none) return std::nullopt;
    const RenderSurface surface{.viewport = all, .clip = all, .fit = fit.at_origin(), .page = picture.page};
    composer_.draw_pages(painter, surface, {}, Color{0, 0, 0, 0});
    return surface;
}

void TransitionPictures::close(Painter& painter, Picture& picture) {
    if (picture.page != none) composer_.close_page(painter, std::exchange(picture, {}).page);
}

}  // namespace strata::detail
