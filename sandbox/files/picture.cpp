#include "files/picture.hpp"

#include <SDL.h>
#include <SDL_image.h>
#include <glm/common.hpp>
#include <spdlog/fmt/fmt.h>

#include <memory>
#include <stdexcept>

using namespace strata;

namespace sandbox {
namespace {

constexpr double max_pixels = 16384.0 * 16384;
constexpr double max_side = 1'000'000;  // libpng's limit
constexpr double max_coordinate = 1'000'000'000;

void must(bool succeeded, std::string_view action) {
    if (!succeeded) throw std::runtime_error(fmt::format("cannot {}: {}", action, SDL_GetError()));
}

}  // namespace

Region region_around(const Rect& area) {
    const Vec2 corner = glm::floor(area.min);
    const Vec2 size = glm::max(glm::ceil(area.max) - corner, 1.0);
    if (size.x * size.y > max_pixels || std::max(size.x, size.y) > max_side) {
        throw std::invalid_argument(fmt::format(
            "a picture of {}x{} is past the limit of {} pixels, and {} each way; choose a smaller "
            "--region",
            size.x, size.y, max_pixels, max_side));
    }
    if (std::max(std::abs(corner.x), std::abs(corner.y)) > max_coordinate) {
        throw std::invalid_argument(
            fmt::format("a picture must start within {} pixels of 0,0", max_coordinate));
    }
    return {corner, size};
}

void save_picture(Layout layout, Region region, const std::string& driver,
                  const std::filesystem::path& path) {
    const App app(layout.engine(), {.driver = driver, .headless = true});
    Renderer renderer(layout.engine(), app.sdl_renderer());
    constexpr Uint32 format = SDL_PIXELFORMAT_RGB24;
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> picture(
        SDL_CreateRGBSurfaceWithFormat(0, region.size.x, region.size.y, 0, format), SDL_FreeSurface);
    must(picture != nullptr, "make the picture");

    layout.set_bounds(std::nullopt);
    for (int y = 0; y < region.size.y; y += picture_piece.y) {
        for (int x = 0; x < region.size.x; x += picture_piece.x) {
            layout.camera().teleport(Vec2(region.corner) + Vec2(x, y) + Vec2(picture_piece) / 2.0);
            renderer.draw(layout);
            const glm::ivec2 size = glm::min(picture_piece, region.size - glm::ivec2(x, y));
            const SDL_Rect piece{0, 0, size.x, size.y};
            auto* row = static_cast<Uint8*>(picture->pixels) + std::ptrdiff_t{y} * picture->pitch;
            Uint8* corner = row + std::ptrdiff_t{x} * picture->format->BytesPerPixel;
            must(SDL_RenderReadPixels(app.sdl_renderer(), &piece, format, corner, picture->pitch) == 0,
                 "read the picture back");
        }
    }
    const std::u8string name = path.u8string();
    must(IMG_SavePNG(picture.get(), reinterpret_cast<const char*>(name.c_str())) == 0,
         fmt::format("write \"{}\"", path.string()));
}

}  // namespace sandbox
