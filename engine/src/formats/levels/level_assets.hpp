// The images and tilesets that an engine has been given for what was read: for one level, or for the parts of
// a stream. Each stays for as long as something holds what it was made from.
#pragma once

#include "formats/levels/level_data.hpp"

#include <strata/engine.hpp>

#include <deque>

namespace strata::detail {

class LevelAssets {
public:
    LevelAssets(Engine& engine, Husk husk) : engine_(engine), husk_(husk) {}

    Engine& engine() const { return engine_; }
    // Null for no picture.
    Image image(const PictureRef& picture);
    Tileset tileset(const std::shared_ptr<const TileTable>& table, FunctionRef<Tileset()> make);

    // Holds what a part shares until some more have come, and drops what the earlier ones left.
    void begin_part(std::vector<Kept> shared);

private:
    template <class T> using ByOwner = std::map<std::weak_ptr<const void>, T, std::owner_less<>>;

    Engine& engine_;
    Husk husk_;
    ByOwner<Image> images_;
    ByOwner<Tileset> tilesets_;
    std::size_t types_seen_ = 0;  // a new one may be what a tile collides as
    std::deque<std::vector<Kept>> recent_;
};

// What IntGrid values and background colours are drawn with.
Image white_pixel(Engine& engine);

}  // namespace strata::detail
