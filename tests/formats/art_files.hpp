// A game's art in a scratch folder, which a test can repaint, repack and install anew.
#pragma once

#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

namespace strata::test {

// A BMP with a pixel for each letter, whose red is the letter. Slashes part the rows.
inline std::filesystem::path paint_letters(const std::filesystem::path& path, const std::string& letters) {
    const std::size_t width = std::min(letters.find('/'), letters.size());
    const std::size_t height = (letters.size() + 1) / (width + 1), pitch = (width * 3 + 3) / 4 * 4;
    std::string bytes = "BM";
    for (const std::size_t number :
         std::array<std::size_t, 7>{54 + pitch * height, 0, 54, 40, width, height, 1 | 24 << 16}) {
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
    }
    bytes.resize(54 + pitch * height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x)
            bytes[54 + (height - 1 - y) * pitch + x * 3 + 2] = letters[y * (width + 1) + x];
    }
    write_text(path, bytes);
    return path;
}

// The reverse, with a dot for a clear pixel.
inline std::string letters_of(Image image) {
    std::string text;
    for (int y = 0; y < image.size().y; ++y) {
        text += y > 0 ? "/" : "";
        for (int x = 0; x < image.size().x; ++x)
            text += image.pixel({x, y}).a == 0 ? '.' : static_cast<char>(image.pixel({x, y}).r);
    }
    return text;
}

// A frame in the top row of its picture.
inline std::string packed_at(const std::string& name, int x, int width = 1, const std::string& more = "") {
    return '"' + name + R"(":{"frame":{"y":0,"h":1,"x":)" + std::to_string(x) + R"(,"w":)" +
           std::to_string(width) + "}" + more + "}";
}

// For a frame of which `width` pixels are left at `x`, of 4.
inline std::string trimmed_to(int x, int width) {
    return R"(,"sourceSize":{"w":4,"h":1},"spriteSourceSize":{"y":0,"h":1,"x":)" + std::to_string(x) +
           R"(,"w":)" + std::to_string(width) + "}";
}

// hero.json and hero.bmp.
inline std::filesystem::path pack_sheet(const std::filesystem::path& folder, const std::string& letters,
                                        const std::string& frames, const std::string& meta = "") {
    paint_letters(folder / "hero.bmp", letters);
    write_text(folder / "hero.json",
               R"({"frames":{)" + frames + R"(},"meta":{"image":"hero.bmp")" + meta + "}}");
    return folder / "hero.json";
}

// A map whose picture has a transparent colour, and whose object "coin" plays the two letters.
inline std::filesystem::path draw_map(const std::filesystem::path& folder, const std::string& letters) {
    paint_letters(folder / "tiles.bmp", letters);
    write_text(folder / "map.tmx", R"(<map width='1' height='1' tilewidth='1' tileheight='1'>
        <tileset firstgid='1' name='art' tilewidth='1' tileheight='1'><image source='tiles.bmp' trans='ff00ff'/>
        <tile id='0'><animation><frame tileid='0' duration='50'/><frame tileid='1' duration='50'/></animation></tile>
        </tileset><layer name='ground' width='1' height='1'><data encoding='csv'>2</data></layer>
        <objectgroup><object name='coin' gid='1'/></objectgroup></map>)");
    return folder / "map.tmx";
}

}  // namespace strata::test
