// Streams each LDtk project in a folder, and compares the pixels of every level with those that it has
// singly.
#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <iostream>

using namespace strata;

namespace {

Image picture_of(Layout layout, const Rect& area) {
    layout.camera().teleport(area.center());
    return layout.engine().render_image(layout, {}, area.size());
}

int differing_pixels(const std::filesystem::path& file, const LevelInfo& info) {
    Engine engine({.viewport = info.bounds.size()});
    const Level single = load_level(engine, file, {.level = info.name});
    const Image expected = picture_of(single.layout, single.bounds);

    define_stream(engine, "world", file, {.world = info.world, .depth = info.depth});
    const Layout layout = engine.add_layout({});
    layout.camera().teleport(info.bounds.center());
    add_stream(layout, "world").fill();
    const Image streamed = picture_of(layout, info.bounds);

    int count = 0;
    for (int y = 0; y < expected.size().y; ++y) {
        for (int x = 0; x < expected.size().x; ++x)
            count += expected.pixel({x, y}) != streamed.pixel({x, y}) ? 1 : 0;
    }
    return count;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: check_worlds FOLDER\n";
        return 2;
    }
    int levels = 0, wrong = 0;
    for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(argv[1])) {
        if (file.extension() != ".ldtk") continue;
        for (const LevelInfo& info : level_infos(file)) {
            ++levels;
            const int count = differing_pixels(file, info);
            if (count == 0) continue;
            ++wrong;
            std::cout << file.string() << ": " << info.name << ": " << count << " pixels differ\n";
        }
    }
    std::cout << levels - wrong << " of " << levels << " streamed levels look as they do singly\n";
    return wrong == 0 && levels > 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
