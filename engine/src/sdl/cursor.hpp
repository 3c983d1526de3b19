#pragma once

#include "sdl/calls.hpp"

#include <strata/cursor.hpp>
#include <strata/renderer.hpp>

#include <optional>

namespace strata::detail {

// The mouse's cursor. The system draws it, so it does not trail the mouse by a frame. It leaves SDL's alone
// until one is set, and makes one only when a frame finds that something has changed.
class Cursor {
public:
    explicit Cursor(Engine& engine) : engine_(engine) {}
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor();

    void set(SystemCursor shape);
    void set(const CursorImage& cursor);
    void update(const Renderer& renderer);

private:
    struct Look {
        std::optional<SystemCursor> shape{};  // or else the picture, or nothing at all if that is empty
        Bitmap picture{};
        Filtering filtering{};
        glm::ivec2 hot_spot{};
        glm::ivec2 size{};  // as it is shown

        bool operator==(const Look&) const = default;
    };

    SDL_Cursor* make() const;

    Engine& engine_;
    Look wanted_, shown_;
    double scale_ = 1;
    Owned<SDL_Cursor> cursor_;
};

}  // namespace strata::detail
