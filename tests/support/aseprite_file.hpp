// Small .aseprite files, written chunk by chunk.
#pragma once

#include <strata/color.hpp>

#include <string>
#include <vector>

namespace strata::test::aseprite {

// Numbers of 16 bits, low byte first.
inline std::string words(std::initializer_list<int> list) {
    std::string bytes;
    for (const int word : list) bytes += {static_cast<char>(word & 255), static_cast<char>(word >> 8)};
    return bytes;
}

inline std::string dwords(std::initializer_list<int> list) {
    std::string bytes;
    for (const int number : list) bytes += words({number & 0xFFFF, number >> 16});
    return bytes;
}

inline int length(const std::string& bytes) {
    return static_cast<int>(bytes.size());
}

inline std::string text(const std::string& letters) {
    return words({length(letters)}) + letters;
}

inline std::string rgba(Color color) {
    return words({color.r | color.g << 8, color.b | color.a << 8});
}

// A pixel for each letter, whose red is the letter. A dot is clear.
inline std::string letters(std::string_view row) {
    std::string bytes;
    for (const char letter : row)
        bytes += letter == '.' ? dwords({0}) : rgba({static_cast<std::uint8_t>(letter), 0, 0});
    return bytes;
}

// A zlib stream of one stored block.
inline std::string deflated(const std::string& bytes) {
    int low = 1, high = 0;
    for (const char byte : bytes) {
        low = (low + static_cast<std::uint8_t>(byte)) % 65521;
        high = (high + low) % 65521;
    }
    const std::string sum = words({low, high});
    return "\x78\x01\x01" + words({length(bytes), ~length(bytes)}) + bytes +
           std::string(sum.rbegin(), sum.rend());
}

inline std::string chunk(int type, const std::string& body) {
    return dwords({length(body) + 6}) + words({type}) + body;
}

struct LayerChunk {
    int flags = 1, type = 0, level = 0, blend = 0, opacity = 255;
};
inline std::string layer(LayerChunk def = {}) {
    return chunk(0x2004, words({def.flags, def.type, def.level, 0, 0, def.blend, def.opacity, 0}) +
                             text("art") + dwords({0}));
}

struct CelChunk {
    int layer = 0, x = 0, opacity = 255, z = 0;
};
inline std::string cel_of_type(int type, CelChunk def, const std::string& body) {
    return chunk(0x2005, words({def.layer, def.x, 0}) + static_cast<char>(def.opacity) +
                             words({type, def.z}) + std::string(5, '\0') + body);
}
// One row.
inline std::string cel(CelChunk def, const std::string& pixels, int pixel_bytes = 4) {
    return cel_of_type(2, def, words({length(pixels) / pixel_bytes, 1}) + deflated(pixels));
}
inline std::string linked_cel(CelChunk def, int frame) {
    return cel_of_type(1, def, words({frame}));
}

// Of 2 by 2 pixels each.
inline std::string tileset(const std::string& pixels) {
    const std::string packed = deflated(pixels);
    return chunk(0x2023, dwords({0, 6, length(pixels) / 16}) + words({2, 2, 1}) + std::string(14, '\0') +
                             text("") + dwords({length(packed)}) + packed);
}
// One row. The bits above a tile's number flip x, flip y and transpose.
inline std::string tilemap(CelChunk def, std::initializer_list<int> tiles) {
    return cel_of_type(3, def,
                       words({static_cast<int>(tiles.size()), 1, 32}) + dwords({0xFF, 0x100, 0x200, 0x400}) +
                           std::string(10, '\0') + deflated(dwords(tiles)));
}

inline std::string tag(const std::string& name, int first, int last, int direction = 0, int repeat = 0) {
    return words({first, last}) + static_cast<char>(direction) + words({repeat}) + std::string(10, '\0') +
           text(name);
}
inline std::string tags(int count, const std::string& list) {
    return chunk(0x2018, words({count}) + dwords({0, 0}) + list);
}
inline std::string user_data(const std::string& data) {
    return chunk(0x2020, data.empty() ? dwords({0}) : dwords({1}) + text(data));
}
// Each key is a frame, bounds, a centre and a pivot.
inline std::string slice(const std::string& name, std::initializer_list<int> keys) {
    return chunk(0x2022, dwords({static_cast<int>(keys.size() / 11), 3, 0}) + text(name) + dwords(keys));
}

struct Header {
    int width = 4, height = 1, bits = 32, flags = 1, clear_index = 0;
};
// Frame n lasts 100 + n milliseconds.
inline std::string file(Header def, const std::vector<std::vector<std::string>>& frames) {
    std::string body;
    for (int milliseconds = 100; const std::vector<std::string>& chunks : frames) {
        std::string all;
        for (const std::string& each : chunks) all += each;
        const int count = static_cast<int>(chunks.size());
        body +=
            dwords({length(all) + 16}) + words({0xF1FA, count, milliseconds++, 0}) + dwords({count}) + all;
    }
    std::string header = dwords({length(body) + 128}) +
                         words({0xA5E0, static_cast<int>(frames.size()), def.width, def.height, def.bits}) +
                         dwords({def.flags}) + words({100, 0, 0, 0, 0, def.clear_index});
    header.resize(128);
    return header + body;
}

}  // namespace strata::test::aseprite
