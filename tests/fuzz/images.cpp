// What Strata reads of an image file before SDL_image sees it.
#include "assets/image_header.hpp"
#include "fuzz/files.hpp"

namespace strata::fuzz {

namespace {

Seeds image_seeds() {
    return seeds_in("tests/shipping/probe/images");
}

bool run_image(std::string_view input) {
    const auto inspect = [](std::string_view file) { return detail::inspect_image(file, "a.tga", "image"); };
    detail::ImageHeader header;
    if (!succeeds([&] { header = inspect(input); })) return false;
    require(header.size.x > 0 && header.size.y > 0, "an image has pixels");
    std::string harmless(input);
    detail::drop_harmful_chunks(harmless, header);
    require(inspect(harmless).size == header.size, "an image keeps its size without its comments");
    return true;
}

}  // namespace

const Target images{"images", image_seeds, run_image, mutate_binary};

}  // namespace strata::fuzz
