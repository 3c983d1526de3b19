#include "assets/image_file.hpp"

#include "assets/image_header.hpp"
#include "base/background.hpp"
#include "base/check.hpp"
#include "base/files.hpp"
#include "base/replace_file.hpp"

#include <SDL_image.h>
#include <SDL_thread.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string>

namespace strata::detail {
namespace {

namespace fs = std::filesystem;
using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

constexpr std::uintmax_t max_image_bytes = 512 * mebibyte;

struct InspectedImage {
    std::string what;
    std::string bytes;
    ImageHeader header;
};

InspectedImage inspect_file(const fs::path& path) {
    std::string what = "image " + in_quotes(path_text(path));
    std::string bytes = read_bytes(path, what, max_image_bytes);
    if (bytes.empty()) fail(ErrorCode::bad_file, what + " is empty");
    const ImageHeader header = inspect_image(bytes, path, what);
    return {std::move(what), std::move(bytes), header};
}

// SDL and the decoders report it only in words, each in its own.
bool ran_out_of_memory(std::string_view sdl_error) {
    return sdl_error.find("memory") != std::string_view::npos;
}

// A camera stores the pixels as its sensor lay, and notes how it was held.
Bitmap turned_upright(const Bitmap& stored, const ImageHeader& header) {
    const int way = header.orientation;
    const bool mirrors_x = way == 2 || way == 3 || way == 7 || way == 8;
    const bool mirrors_y = way == 3 || way == 4 || way == 6 || way == 7;
    Bitmap upright{header.upright_size(), std::vector<Color>(stored.pixels.size())};
    for (int y = 0; y < stored.size.y; ++y) {
        for (int x = 0; x < stored.size.x; ++x) {
            glm::ivec2 to{mirrors_x ? stored.size.x - 1 - x : x, mirrors_y ? stored.size.y - 1 - y : y};
            if (way > 4) std::swap(to.x, to.y);
            upright.row(to.y)[to.x] = stored.row(y)[x];
        }
    }
    return upright;
}

}  // namespace

void clean_up_after_sdl() {
    struct AtExit {
        ~AtExit() { SDL_TLSCleanup(); }
    };
    if (is_background_thread()) thread_local const AtExit at_exit;
}

glm::ivec2 read_image_size(const fs::path& path) {
    return inspect_file(path).header.upright_size();
}

Bitmap read_image(const fs::path& path) {
    auto [what, bytes, header] = inspect_file(path);
    drop_harmful_chunks(bytes, header);
    stop_if_given_up();
    clean_up_after_sdl();
    // Left to itself, SDL_image would start its decoders at their first use, with no lock.
    [[maybe_unused]] static const int decoders = IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG);

    SDL_RWops* source = SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
    Surface frame{IMG_LoadTyped_RW(source, 1, header.format), SDL_FreeSurface};
    // Converting also turns a palette's transparent entries into alpha.
    if (frame) frame.reset(SDL_ConvertSurfaceFormat(frame.get(), SDL_PIXELFORMAT_RGBA32, 0));
    if (!frame && ran_out_of_memory(SDL_GetError())) throw std::bad_alloc();
    if (!frame) fail(ErrorCode::bad_file, what + " is damaged: " + SDL_GetError());

    const glm::ivec2 corner = header.frame_corner;
    if (corner.x + frame->w > header.size.x || corner.y + frame->h > header.size.y) {
        fail(ErrorCode::bad_file, what + " is damaged: its pixels do not match its header");
    }
    Bitmap bitmap{header.size, std::vector(pixel_count(header.size), Color{0, 0, 0, 0})};
    SDL_ConvertPixels(frame->w, frame->h, SDL_PIXELFORMAT_RGBA32, frame->pixels, frame->pitch,
                      SDL_PIXELFORMAT_RGBA32, bitmap.row(corner.y) + corner.x, bitmap.pitch());
    if (header.key) std::ranges::replace(bitmap.pixels, *header.key, Color{0, 0, 0, 0});
    if (header.orientation != 1) return turned_upright(bitmap, header);
    return bitmap;
}

void write_png(const fs::path& path, const Bitmap& bitmap) {
    // Encoded in memory first, since SDL_image does not notice a failed write. Deflate adds far less than
    // this.
    std::vector<char> encoded(bitmap.pixels.size() * 6 + 4096);
    const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> sink{
        SDL_RWFromMem(encoded.data(), static_cast<int>(encoded.size())), SDL_RWclose};
    // SDL has no read-only surface.
    auto* pixels = const_cast<Color*>(bitmap.pixels.data());  // NOLINT(*-const-cast)
    const Surface surface{SDL_CreateRGBSurfaceWithFormatFrom(pixels, bitmap.size.x, bitmap.size.y, 32,
                                                             bitmap.pitch(), SDL_PIXELFORMAT_RGBA32),
                          SDL_FreeSurface};
    if (!sink || !surface || IMG_SavePNG_RW(surface.get(), sink.get(), 0) != 0)
        fail(ErrorCode::platform, path_text(path) + ": the picture cannot be written: " + SDL_GetError());
    replace_file(path, {encoded.data(), static_cast<std::size_t>(SDL_RWtell(sink.get()))}, "the picture");
}

}  // namespace strata::detail
