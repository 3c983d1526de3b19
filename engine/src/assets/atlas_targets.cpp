// The pages of targets. Nothing is packed or uploaded: a tile is a box on the page that views draw into.
#include "assets/atlas.hpp"

namespace strata::detail {

PageIndex Atlas::reserve_page() {
    const PageIndex page = unused_page();
    pages_[page].is_target = true;
    return page;
}

void Atlas::free_page(PageIndex page) {
    empty_page(page);
    pages_[page] = {};
}

PageIndex Atlas::target_page(ImageId image, Variant variant) {
    const ImageId picture = images_.picture(image);
    for (const TargetPage& target : targets_) {
        if (target.serial == images_.serial(picture) && target.variant == variant) return target.page;
    }
    // A silhouette is worked out from the colours.
    if (variant == Variant::silhouette) target_page(image, Variant::colors);
    const PageIndex page = reserve_page();
    targets_.push_back({page, picture, images_.serial(picture), variant});
    return page;
}

void Atlas::add_target_tile(CopyIndex copy) {
    const ImageId image = copies_[copy].image;
    const ImageVariant part = copies_[copy].variant_image;
    const glm::ivec2 whole = images_.size(images_.picture(image));
    const glm::ivec2 first = images_.corner(image) + part.corner;
    const glm::ivec2 end = first + part.size;
    // A region has no border, so it stays far enough from its neighbours not to sample them.
    const float inset = images_.filtering(image) == Filtering::linear ? 0.5F : 1.0F / 256;
    glm::vec2 from{first}, to{end};
    for (int axis = 0; axis < 2; ++axis) {
        if (first[axis] > 0) from[axis] += inset;
        if (end[axis] < whole[axis]) to[axis] -= inset;
    }
    const PageIndex page = target_page(image, copies_[copy].variant);
    const std::uint32_t index = copies_[copy].tiles.first + copies_[copy].tiles.count++;
    tiles_[index] = {from / glm::vec2{whole}, to / glm::vec2{whole}, page, images_.filtering(image), frame_,
                     {{0, 0}, {1, 1}}};
    pieces_[index] = {};
    copies_[copy].is_uploaded = true;
}

void Atlas::release_unused_targets(FunctionRef<void(PageIndex)> release) {
    std::erase_if(targets_, [&](const TargetPage& target) {
        if (images_.can_show(target.picture, target.serial)) return false;
        free_page(target.page);
        release(target.page);
        return true;
    });
}

}  // namespace strata::detail
