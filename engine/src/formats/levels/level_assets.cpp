#include "formats/levels/level_assets.hpp"

#include "api/prepared_spawn.hpp"
#include "formats/levels/level_source.hpp"

namespace strata::detail {

namespace {

// Saves need it, and no file could bring it back.
struct WhitePixel : TransientState {
    Image image;
};

}  // namespace

Image white_pixel(Engine& engine) {
    Image& image = engine.state<WhitePixel>().image;
    if (image) return image;
    image = make_image_once(engine, {}, {1, 1}, std::array{Color{}}, {});
    set_recipe(image, recipe_of(PictureSource()));
    return image;
}

Image LevelAssets::image(const PictureRef& picture) {
    if (!picture) return {};
    const Picture& whole = *picture.picture();
    if (whole.use.file.empty()) return white_pixel(engine_);
    Image& image = images_[picture.picture()];
    if (!image) image = add_level_picture(engine_, whole, husk_);
    return image.region(picture.corner(), picture.size());
}

Tileset LevelAssets::tileset(const std::shared_ptr<const TileTable>& table, FunctionRef<Tileset()> make) {
    if (const auto known = tilesets_.find(table); known != tilesets_.end()) return known->second;
    return tilesets_.emplace(table, make()).first->second;
}

void LevelAssets::begin_part(std::vector<Kept> shared) {
    constexpr std::size_t parts_remembered = 8;
    recent_.push_back(std::move(shared));
    if (recent_.size() > parts_remembered) recent_.pop_front();
    const auto is_dropped = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(images_, is_dropped);
    std::erase_if(tilesets_, is_dropped);
    if (types_seen_ != type_count(engine_)) tilesets_.clear();
    types_seen_ = type_count(engine_);
}

}  // namespace strata::detail
