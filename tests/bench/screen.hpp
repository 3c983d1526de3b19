// A hidden OpenGL window that contenders share, and the images that they draw.
#pragma once

#include "race.hpp"

#include <strata/color.hpp>
#include <strata/engine.hpp>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace bench {

inline constexpr int image_count = 8;
inline constexpr int image_side = 32;

// `count` images side by side, from `first` on.
std::vector<strata::Color> strip(int first, int count);
// A type for each image.
std::vector<strata::ObjectType> define_sprites(strata::Engine& engine, strata::Vec2 origin);
// Of a whole screen of RGBA pixels, leaving out their alpha.
std::uint64_t picture_digest(const std::uint8_t* pixels);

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
    // Hands all that was drawn to the driver. Returns a digest of the picture, or 0 if no pixels are filled.
    std::uint64_t finish() const;
    std::vector<strata::Color> pixels() const;
    // Takes the thread back from another library's OpenGL context. It costs nothing if there is none.
    void make_current() const;
    // For another library to use a context of its own meanwhile.
    void without_context(const std::function<void()>& work) const;

    SDL_Renderer* sdl = nullptr;

private:
    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
};

using SharedScreen = std::shared_ptr<const Screen>;

}  // namespace bench
