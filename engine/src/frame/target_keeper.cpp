#include "frame/target_keeper.hpp"

namespace strata::detail {

void TargetKeeper::begin_frame(Painter& painter) {
    ++frame_;
    atlas_.release_unused_targets([&](PageIndex page) { painter.release(page); });
    std::erase_if(targets_, [this](const auto& entry) {
        return !atlas_.images().can_show(entry.second.picture, entry.first);
    });
}

void TargetKeeper::forget_pages() {
    for (auto& [serial, target] : targets_) {
        target.page = target.silhouette = none;
        target.copy_is_outdated = false;
    }
}

void TargetKeeper::prepare(Painter& painter) {
    const ImageStore& images = atlas_.images();
    for (const TargetPage& wanted : atlas_.targets()) {
        if (!images.can_show(wanted.picture, wanted.serial)) continue;
        Target& target = targets_[wanted.serial];
        target.picture = wanted.picture;
        target.copy.size = images.size(wanted.picture);
        const bool is_colors = wanted.variant == Variant::colors;
        PageIndex& page = is_colors ? target.page : target.silhouette;
        if (page != none) continue;
        painter.open_target(wanted.page, target.copy, images.filtering(wanted.picture));
        page = wanted.page;
        target.silhouette_is_outdated = true;
    }
    for (auto& [serial, target] : targets_) {
        if (target.silhouette != none && std::exchange(target.silhouette_is_outdated, false))
            draw_silhouette(painter, target);
        if (target.drawn + frames_while_live < frame_) target.is_live = false;
        if (!target.is_live && target.copied + frames_between_copies <= frame_) copy(painter, target);
    }
}

void TargetKeeper::note_drawn(Painter& painter, ImageId image, bool afresh) {
    Target& target = targets_[atlas_.images().serial(atlas_.images().picture(image))];
    target.is_live = afresh && std::exchange(target.drawn, frame_) + frames_while_live >= frame_;
    target.copy_is_outdated = target.silhouette_is_outdated = true;
    if (!target.is_live && target.copied + frames_between_copies <= frame_) copy(painter, target);
}

void TargetKeeper::copy_all(Painter& painter) {
    for (auto& [serial, target] : targets_) copy(painter, target);
}

void TargetKeeper::copy(Painter& painter, Target& target) const {
    if (!target.copy_is_outdated) return;
    painter.read_target(target.page, target.copy);
    target.copy_is_outdated = false;
    target.copied = frame_;
}

void TargetKeeper::draw_silhouette(Painter& painter, const Target& target) {
    const glm::vec2 size{target.copy.size};
    QuadBuffer& quads = one_quad_.quads;
    quads.clear();
    quads.grow(1);
    *quads.end() = {{{{0, 0}, {size.x, 0}, size, {0, size.y}}}, {0, 0}, {1, 1}, {}, target.page};
    quads.set_end(quads.end() + 1);
    painter.begin(one_quad_, target.silhouette, {{}, target.copy.size}, Color{});
    painter.draw({.blend_op = BlendOp::mask, .count = 1});
    painter.end();
}

}  // namespace strata::detail
