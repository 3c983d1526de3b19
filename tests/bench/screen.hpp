// A hidden OpenGL window that contenders share, and the images that they draw. With GALLIUM_NOOP=1, Mesa
// fills no pixels, so what is left is the cost of handing them over.
#pragma once

#include "race.hpp"

#include <strata/color.hpp>
#include <strata/math.hpp>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace bench {

inline constexpr int image_count = 8;
inline constexpr int image_side = 32;

// `count` images side by side, from `first` on.
std::vector<strata::Color> strip(int first, int count);

class Screen {
public:
    static constexpr glm::ivec2 size{1280, 720};

    Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    // Of a strip. The renderer frees it.
    SDL_Texture* texture(int first, int count) const;
    void clear() const;
    // Reads a patch of the picture back, which also waits for it to be finished. A driver that fills no
    // pixels has none to compare.
    std::uint64_t finish() const;

    SDL_Renderer* sdl = nullptr;

private:
    SDL_Window* window_ = nullptr;
};

using SharedScreen = std::shared_ptr<const Screen>;

}  // namespace bench
