// An engine with a hidden window and a sound device that nobody hears.
#pragma once

#include <strata/audio.hpp>
#include <strata/strata.hpp>

#include <stdexcept>

namespace strata::soak {

inline void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::runtime_error(complaint);
}

// The window's pixels, without the bars. Each has the bytes of a Color, and is far quicker to compare.
using Picture = std::vector<std::uint32_t>;

class Rig {
public:
    Rig(std::uint64_t seed, const std::string& renderer);

    // A turn of the App's loop: events, a tick and a draw.
    void frame();
    // The same without the tick, so two in a row show the same.
    Picture still_frame();
    std::uint64_t frames() const { return frames_; }

    Engine engine;
    App app;
    Audio audio{engine};

private:
    void read_picture(SDL_Renderer* sdl);

    Picture picture_;
    std::uint64_t frames_ = 0;
};

}  // namespace strata::soak
