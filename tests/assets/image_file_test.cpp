#include "assets/image_file.hpp"
#include "assets/image_header.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

#include <SDL_image.h>

#include <fstream>
#include <iterator>

using namespace strata;
using namespace strata::detail;
using namespace std::string_literals;

namespace {

std::string big32(std::uint32_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string chunk(const std::string& name, const std::string& data) {
    std::uint32_t crc = ~0U;
    for (const char byte : name + data) {
        crc ^= std::uint8_t(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320U;
    }
    return big32(std::uint32_t(data.size())) + name + data + big32(~crc);
}

// A PNG with one row of data, stored uncompressed.
std::string png(glm::uvec2 size, char depth, char type, const std::string& row,
                const std::string& extra = "") {
    const std::string data = '\0' + row;
    std::uint32_t a = 1;
    std::uint32_t b = 0;
    for (const char byte : data) b += a += std::uint8_t(byte);
    const std::string block{'\x78', '\x01', '\x01', char(data.size()), '\0', char(~data.size()), '\xFF'};
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", big32(size.x) + big32(size.y) + depth + type + "\0\0\0"s) +
           extra + chunk("IDAT", block + data + big32(b % 65521 << 16 | a)) + chunk("IEND", "");
}

// Two pixels wide, of which the first frame covers only the second, in red.
const std::string gif = "GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\0\xFF,\1\0\0\0\1\0\1\0\0\2\2\x44\1\0;"s;

struct ImageFiles {
    test::ScratchDir dir;

    Bitmap read(const std::string& bytes, const std::filesystem::path& name = "hero.png") const {
        std::ofstream{dir / name, std::ios::binary} << bytes;
        return read_image(dir / name);
    }

    // 16x8 pixels of (200, 100, 50).
    std::string encoded(const std::string& format) const {
        SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 16, 8, 24, SDL_PIXELFORMAT_RGB24);
        SDL_FillRect(surface, nullptr, SDL_MapRGB(surface->format, 200, 100, 50));
        const std::string path = (dir / "encoded").string();
        if (format == "png") IMG_SavePNG(surface, path.c_str());
        if (format == "jpeg") IMG_SaveJPG(surface, path.c_str(), 100);
        if (format == "bmp") SDL_SaveBMP(surface, path.c_str());
        SDL_FreeSurface(surface);
        std::ifstream file{path, std::ios::binary};
        return {std::istreambuf_iterator<char>{file}, {}};
    }
};

}  // namespace

TEST_CASE_FIXTURE(ImageFiles, "a TGA is known by its name, and refused if it is cut short") {
    const auto tga = [](char type, const std::string& pixels) {
        return "\0\0"s + type + std::string(9, '\0') + "\3\0\1\0\x08\x20"s + pixels;
    };
    for (const std::string& grey : {tga(3, "\7\7\x50"), tga(11, "\x81\7\0\x50"s)}) {
        CHECK(read(grey, "page.TGA").pixels == std::vector<Color>{{7, 7, 7}, {7, 7, 7}, {80, 80, 80}});
        CHECK_ERROR(bad_file, "truncated", read(grey.substr(0, grey.size() - 1), "page.tga"));
    }
}

TEST_CASE_FIXTURE(ImageFiles, "a file's content decides its format, and its name may be any UTF-8") {
    for (const std::string format : {"png", "jpeg", "bmp"}) {
        CAPTURE(format);
        const Bitmap bitmap = read(encoded(format), u8"héros {} 勇者.dat");
        REQUIRE((bitmap.size == glm::ivec2{16, 8}));
        const Color last = bitmap.pixels.back();
        CHECK(std::abs(last.r - 200) + std::abs(last.g - 100) + std::abs(last.b - 50) <= 3);
        CHECK(last.a == 255);
    }
}

TEST_CASE_FIXTURE(ImageFiles, "a photo is turned upright as its EXIF data says, in either byte order") {
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 32, 16, 24, SDL_PIXELFORMAT_RGB24);
    const SDL_Rect mark{0, 0, 8, 8};
    SDL_FillRect(surface, &mark, 0xFFFFFF);
    IMG_SaveJPG(surface, (dir / "plain").string().c_str(), 100);
    SDL_FreeSurface(surface);
    std::ifstream file{dir / "plain", std::ios::binary};
    const std::string plain{std::istreambuf_iterator<char>{file}, {}};
    const auto with_exif = [&](const std::string& tiff) {
        return read(std::string(plain).insert(2, "\xFF\xE1\0"s + static_cast<char>(tiff.size() + 8) +
                                                     "Exif\0\0"s + tiff));
    };

    // Where the first stored pixel is seen, from orientation 1 on.
    const std::array<glm::ivec2, 8> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (char way = 1; const glm::ivec2 corner : corners) {
        CAPTURE(int{way});
        for (const std::string& tiff : {"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + way + "\0\0"s,
                                        "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + way + "\0\0\0"s}) {
            const Bitmap bitmap = with_exif(tiff);
            REQUIRE((bitmap.size == (way > 4 ? glm::ivec2{16, 32} : glm::ivec2{32, 16})));
            CHECK((read_image_size(dir / "hero.png") == bitmap.size));
            const glm::ivec2 at = corner * (bitmap.size - 1);
            CHECK(bitmap.row(at.y)[at.x].g > 200);
        }
        ++way;
    }
    for (const std::string& damaged : {"MM\0*\x7F\0\0\0"s, "MM\0*\0\0\0\x08\xFF\xFF"s, "MM"s})
        CHECK((with_exif(damaged).size == glm::ivec2{32, 16}));
}

TEST_CASE_FIXTURE(ImageFiles, "a GIF's first frame keeps its place in the picture") {
    CHECK((read(gif).pixels == std::vector<Color>{{0, 0, 0, 0}, {255, 0, 0}}));
}

TEST_CASE_FIXTURE(ImageFiles, "every kind of PNG gives plain colours and alpha") {
    const auto second = [&](char depth, char type, const std::string& row, const std::string& extra = "") {
        return read(png({2, 1}, depth, type, row, extra)).pixels.at(1);
    };
    const std::string palette = chunk("PLTE", "\1\2\3\4\5\6");
    CHECK(second(8, 3, "\0\1"s, palette) == Color{4, 5, 6});
    CHECK(second(1, 3, "\x40", palette) == Color{4, 5, 6});
    CHECK(second(8, 3, "\0\1"s, palette + chunk("tRNS", "\xFF\x80")) == Color{4, 5, 6, 128});
    CHECK(second(8, 3, "\0\1"s, palette + chunk("tRNS", "\xFF\0"s)).a == 0);
    CHECK(second(8, 0, "\1\x64") == Color{100, 100, 100});
    CHECK(second(1, 0, "\x40") == Color{255, 255, 255});
    CHECK(second(8, 4, "\1\1\x64\x32") == Color{100, 100, 100, 50});
    CHECK(second(16, 0, "\1\1\x64\x64") == Color{100, 100, 100});
    CHECK(second(16, 6, "........\1\1\2\2\3\3\4\4") == Color{1, 2, 3, 4});
    CHECK(second(8, 0, "\1\x64", chunk("tRNS", "\0\x64"s)).a == 0);
    CHECK(second(8, 0, "\x64\0"s, chunk("tRNS", "\0\x64"s)) == Color{0, 0, 0});
    CHECK(second(1, 0, "\x40", chunk("tRNS", "\0\1"s)).a == 0);
    CHECK(second(16, 2, "......\1a\2b\3c", chunk("tRNS", "\1a\2b\3c")).a == 0);
    CHECK(second(8, 2, "...\1\2\3", chunk("tRNS", "\0\1\0\2\0\3"s)).a == 0);
    CHECK(second(8, 2, "...\1\2\4", chunk("tRNS", "\0\1\0\2\0\3"s)) == Color{1, 2, 4});
}

TEST_CASE("the decoder is not shown a PNG's compressed comments, which it would unpack") {
    const std::string note = chunk("tEXt", "note");
    std::string file = png({1, 1}, 8, 0, "a", chunk("zTXt", "long") + note + chunk("iTXt", "longer"));
    drop_harmful_chunks(file, inspect_image(file, {}, ""));
    CHECK(file == png({1, 1}, 8, 0, "a", note));
}

TEST_CASE_FIXTURE(ImageFiles, "a file that is no image is refused with its name and the cause") {
    CHECK_ERROR(not_found, "does not exist", read_image(dir / "gone.png"));
    CHECK_ERROR(not_found, "gone.png", read_image(dir / "gone.png"));
    CHECK_ERROR(bad_file, "is a directory", read_image(dir / "."));
    CHECK_ERROR(bad_file, "is empty", read(""));
    CHECK_ERROR(bad_file, "is not a PNG, JPEG, BMP or GIF", read("<html>"));
    CHECK_ERROR(bad_file, "hero.png", read("<html>"));
    CHECK_ERROR(bad_file, "no pixels", read(png({0, 1}, 8, 0, "")));
    CHECK_ERROR(bad_file, "is damaged", read(png({4, 4}, 8, 0, "ab")));
}

TEST_CASE_FIXTURE(ImageFiles, "a file cut off anywhere in its pixels or header is refused as truncated") {
    // The last bytes of a PNG and of a GIF only mark the end.
    for (const auto& [file, trailer] :
         {std::pair{encoded("png"), 4U}, {encoded("jpeg"), 0U}, {encoded("bmp"), 0U}, {gif, 1U}}) {
        for (std::size_t length = 1; length < file.size() - trailer; ++length) {
            const std::string cut = file.substr(0, length);
            CHECK_ERROR(bad_file, "is truncated", read(cut));
        }
    }
}

TEST_CASE_FIXTURE(ImageFiles, "an oversized image is refused from its header alone") {
    CHECK_ERROR(limit_exceeded, "16000x16000", read(png({16000, 16000}, 8, 6, "")));
    CHECK_ERROR(limit_exceeded, "16385x1", read(png({16385, 1}, 8, 6, "")));
    CHECK_ERROR(limit_exceeded, "too large", read(png({~0U, ~0U}, 8, 6, "")));
    std::string jpeg = encoded("jpeg");
    CHECK_ERROR(limit_exceeded, "16448x16448", read(jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "@@@@")));
    CHECK_ERROR(limit_exceeded, "16448x8", read(encoded("bmp").replace(18, 2, "@@")));
    CHECK_ERROR(limit_exceeded, "16448x1", read(std::string{gif}.replace(6, 2, "@@")));
    CHECK_ERROR(limit_exceeded, "16449x1", read(std::string{gif}.replace(24, 2, "@@")));
}

TEST_CASE_FIXTURE(ImageFiles, "a written PNG reads back the same, and a failed write says why") {
    const Bitmap bitmap{{2, 1}, {{1, 2, 3, 4}, {250, 0, 9, 255}}};
    write_png(dir / u8"é.png", bitmap);
    CHECK((read_image(dir / u8"é.png").pixels == bitmap.pixels));
    CHECK_ERROR(platform, "a.png", write_png(dir / u8"é.png" / "a.png", bitmap));
}
