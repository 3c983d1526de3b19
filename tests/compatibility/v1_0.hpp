// What the programs of release 1.0 share. They use nothing but the public headers.
#pragma once

#include <strata/strata.hpp>

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace v1_0 {

using namespace strata;

inline constexpr Color red{255, 0, 0, 255};

struct Game {
    Engine engine{{.viewport = {200, 100}, .tick_rate = 10, .seed = 1, .max_ticks_per_advance = 8}};
    Image image = engine.make_image({8, 4}, std::vector<Color>(32, red));
    Family things = engine.family("things");
    ObjectType box = engine.define({.name = "box", .size = {10, 10}, .families = {things}});
    ObjectType wall = engine.define({.name = "wall", .size = {10, 10}, .components = {Solid{}}});
    Layout layout = engine.add_layout({.name = "level"});
    Layer layer = layout.add_layer({.name = "main"});
    Input input = engine.input();

    void tick(int count = 1) {
        for (; count > 0; --count) engine.tick();
    }
};

class Folder {
public:
    Folder() { std::filesystem::create_directories(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const {
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("strata-1.0-" + std::to_string(std::random_device()()));
};

template <class Fn> std::optional<ErrorCode> code_of(const Fn& fn) {
    try {
        fn();
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

// Enums are saved as numbers, so those are fixed too.
template <class Enum> bool count_up(std::initializer_list<Enum> values, int first = 0) {
    for (const Enum value : values) {
        if (static_cast<int>(value) != first++) return false;
    }
    return true;
}

inline bool about(double a, double b) {
    return std::abs(a - b) < 1e-3;
}
inline bool about(Vec2 a, Vec2 b) {
    return about(a.x, b.x) && about(a.y, b.y);
}

}  // namespace v1_0

// The headers' types need not be printable.
#define HOLDS(...) CHECK(static_cast<bool>(__VA_ARGS__))
