#include "formats/ldtk/pictures.hpp"

#include "base/check.hpp"

#include <strata/canvas.hpp>
#include <strata/nine_patch.hpp>
#include <strata/saving.hpp>
#include <strata/tiled_background.hpp>

#include <glm/common.hpp>

namespace strata::detail::ldtk {
namespace {

// Shows the instance's image in a frame other than its box. The frame grows with the box.
class FramedImage : public Drawable {
public:
    FramedImage() = default;
    FramedImage(Vec2 box, Vec2 corner, Vec2 size, bool cropped)
        : frame_{corner / box, (corner + size) / box}, cropped_(cropped) {}

    void draw(Canvas& canvas) const override {
        if (!canvas.image()) return;
        const Vec2 size = canvas.size();
        canvas.draw_image(canvas.image(), frame(size), {.clip = bounds(size)});
    }
    Rect bounds(Vec2 size) const override { return cropped_ ? Rect{{}, size} : frame(size); }

    void fields(Archive& archive) {
        if (archive.hashing() || archive.comparing()) return;  // it follows from the art
        archive("frame", frame_);
        archive("cropped", cropped_);
        if (archive.loading()) well_formed(frame_, "a picture's frame");
    }

private:
    Rect frame(Vec2 size) const { return {frame_.min * size, frame_.max * size}; }

    Rect frame_{};  // in fractions of the box
    bool cropped_ = false;
};

}  // namespace

void register_picture_saving(Engine& engine) {
    register_component<FramedImage>(engine, "strata.FramedImage");
}

EntityLook::EntityLook(Json def)
    : opacity(def.find("tileOpacity").number_or(1)), mode(def.find("tileRenderMode").string_or("Stretch")) {
    if (mode != "NineSlice") return;
    const std::vector<Json> sides = tuple(def.at("nineSliceBorders"), 4);
    borders = {.left = whole_number(sides[3], 0),
               .top = whole_number(sides[0], 0),
               .right = whole_number(sides[1], 0),
               .bottom = whole_number(sides[2], 0)};
}

void EntityLook::fit(LevelBuilder& builder, Instance entity, Vec2 pivot) const {
    const Vec2 box = entity.size(), tile = entity.image().size(), ratio = box / tile;
    if (mode == "NineSlice") {
        // Even at its own size, since a game may resize it.
        entity.add(NinePatch({.borders = borders, .edges = PatchFill::tile, .center = PatchFill::tile}));
        return;
    }
    if (mode == "Stretch" || box == tile || box.x == 0 || box.y == 0) return;

    const auto on_pivot = [&](Vec2 size, bool cropped) {
        entity.add(FramedImage(box, (box - size) * pivot, size, cropped));
    };
    if (mode == "Repeat") {
        entity.add(TiledBackground());
    } else if (mode == "FitInside") {
        on_pivot(tile * std::min(ratio.x, ratio.y), false);
    } else if (mode == "Cover") {
        on_pivot(tile * std::max(ratio.x, ratio.y), true);
    } else if (mode == "FullSizeUncropped") {
        on_pivot(tile, false);
    } else if (mode == "FullSizeCropped") {
        on_pivot(tile, true);
    } else if (mode == "Crop") {  // before 0.8.1, which keeps the top-left corner
        entity.add(FramedImage(box, glm::max(box - tile, 0.0) * pivot, tile, true));
    } else {
        builder.data().warnings.add(builder.data().tally.path(),
                                    "the tile render mode " + in_quotes(mode) +
                                        " is not supported, so tiles are stretched");
    }
}

void add_background(Project& project, Json level, Vec2 level_size, std::vector<LayerData>& layers) {
    const Json file = level.find("bgRelPath"), place = level.find("__bgPos");
    if (!file) return;
    const PictureRef image = project.image(file);
    const Vec2 whole = image.size();
    std::vector<SceneryData>& scenery = layers.emplace_back(LayerData{{.name = "level.background"}}).scenery;

    if (level.find("bgPos").string_or("") == "Repeat") {
        const Vec2 pivot{level.find("bgPivotX").number_or(0), level.find("bgPivotY").number_or(0)};
        const Vec2 offset = glm::floor((level_size - whole) * glm::clamp(pivot, 0.0, 1.0));
        scenery.push_back({{}, level_size, image, [offset](Instance made) {
                               made.add(TiledBackground({.offset = offset}));
                           }});
        return;
    }
    if (!place) {  // LDtk could not find the image when it saved
        project.load().warn("the background image has no place in the level, so it is not drawn");
        return;
    }
    const std::vector<Json> crop = tuple(place.at("cropRect"), 4);
    const Vec2 corner{crop[0].number(), crop[1].number()}, size{crop[2].number(), crop[3].number()};
    const Vec2 scale = number_pair(place.at("scale"));
    const bool has_area = std::min(size.x, size.y) >= 1e-6 && std::min(scale.x, scale.y) > 0;
    const Vec2 reach = glm::abs(corner) + size;
    if (!has_area || std::max(reach.x, reach.y) > max_coordinate)
        place.fail("the crop or the scale is out of range");

    scenery.push_back({number_pair(place.at("topLeftPx")), size * scale, image, [=](Instance made) {
                           if (corner != Vec2{} || size != whole)
                               made.add(FramedImage(size, -corner, whole, true));
                       }});
}

}  // namespace strata::detail::ldtk
