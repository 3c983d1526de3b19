#include "base/file_kind.hpp"

#include "base/files.hpp"
#include "base/utf8.hpp"

#include <strata/error.hpp>

#include <algorithm>
#include <array>

namespace strata::detail {

namespace {

using namespace std::string_view_literals;

constexpr std::size_t telling_bytes = mebibyte;

constexpr std::string_view as_png = "export it as a PNG";
constexpr std::string_view as_image = "load_image reads it";
constexpr std::string_view as_sheet = "load_sheet reads it";
constexpr std::string_view as_level = "load_level reads it";
constexpr std::string_view as_json_sheet = "export it as JSON (Hash) or JSON (Array)";
constexpr std::string_view as_part_of_map = "load a map that uses it";
constexpr std::string_view as_sound = "convert it to WAV, Ogg, MP3 or FLAC";
constexpr std::string_view as_outlines = "use the TrueType or OpenType font that it was made from";

// A file must have both the magic and the extension. Either may be empty.
struct Signature {
    std::size_t at;
    std::string_view magic;
    std::string_view extension;
    FileKind kind;
};

constexpr auto signatures = std::to_array<Signature>({
    {0, "version https://git-lfs", "", {"a Git LFS pointer", "\"git lfs pull\" fetches the real file"}},
    {0, "\0\5\x16\7"sv, "", {"the metadata that macOS keeps beside a file"}},
    {0, "\x89PNG", "", {"a PNG image", as_image}},
    {0, "\xFF\xD8\xFF", "", {"a JPEG image", as_image}},
    {0, "GIF8", "", {"a GIF image", as_image}},
    {0, "BMF\3", "", {"a BMFont bitmap font", "load_font reads it"}},
    {0, "BM", ".bmp", {"a BMP image", as_image}},
    {4, "\xE0\xA5", "", {"an Aseprite file", as_sheet, FileSyntax::aseprite}},
    {0, "ASEF", "", {"an Adobe swatch file"}},
    {0, "8BPS", "", {"a Photoshop document", as_png}},
    {0, "gimp xcf", "", {"a GIMP document", as_png}},
    {0, "PDN3", "", {"a Paint.NET document", as_png}},
    {0, "CSFCHUNK", "", {"a Clip Studio document", as_png}},
    {0, "\0\xFFKA"sv, "", {"an Affinity document", as_png}},
    {0, "PK\3\4", ".kra", {"a Krita document", as_png}},
    {0, "PK\3\4", ".ora", {"an OpenRaster document", as_png}},
    {0, "PK\3\4", ".pyxel", {"a Pyxel Edit document", as_png}},
    {0, "PK\3\4", ".c3p", {"a Construct project"}},
    {8, "WEBP", "", {"a WebP image", as_png}},
    {4, "ftypavi", "", {"an AVIF image", as_png}},
    {4, "ftyphei", "", {"a HEIC image", as_png}},
    {0, "II*\0"sv, "", {"a TIFF image", as_png}},
    {0, "MM\0*"sv, "", {"a TIFF image", as_png}},
    {0, "qoif", "", {"a QOI image", as_png}},
    {0, "v/1\1", "", {"an OpenEXR image", as_png}},
    {0, "DDS ", "", {"a DDS texture", as_png}},
    {0, "\xABKTX", "", {"a KTX texture", as_png}},
    {0, "PVR\3", "", {"a PVR texture", as_png}},
    {0, "%PDF", "", {"a PDF document"}},
    {0, "\0\1\0\0\0"sv, "", {"a TrueType font", "load_font reads it", FileSyntax::font}},
    {0, "ttcf", "", {"a TrueType collection", "load_font reads it", FileSyntax::font}},
    {0, "OTTO", "", {"an OpenType font", "load_font reads it", FileSyntax::font}},
    {0, "wOF", "", {"a WOFF font", as_outlines}},
    {0, "info face=", "", {"a BMFont bitmap font", "load_font reads it"}},
    {0, "STARTFONT", "", {"a BDF bitmap font"}},
    {8, "WAVE", "", {"a WAV sound"}},
    {0, "OggS", "", {"an Ogg sound"}},
    {0, "fLaC", "", {"a FLAC sound"}},
    {0, "ID3", "", {"an MP3 sound"}},
    {0, "FORM", "", {"an AIFF file", as_sound, FileSyntax::unread_sound}},
    {0, "caff", "", {"a CAF file", as_sound, FileSyntax::unread_sound}},
    {4, "ftyp", "", {"an MP4 or M4A file", as_sound, FileSyntax::unread_sound}},
    {0, "\xFF\xF1", "", {"an AAC file", as_sound, FileSyntax::unread_sound}},
    {0, "\x30\x26\xB2\x75", "", {"a WMA file", as_sound, FileSyntax::unread_sound}},
    {0, "\x1A\x45\xDF\xA3", "", {"a WebM or Matroska file", as_sound, FileSyntax::unread_sound}},
    {0, "MThd", "", {"a MIDI file", as_sound, FileSyntax::unread_sound}},
    {0, "Extended Module", "", {"an XM module", as_sound, FileSyntax::unread_sound}},
    {0, "IMPM", "", {"an IT module", as_sound, FileSyntax::unread_sound}},
    {44, "SCRM", "", {"an S3M module", as_sound, FileSyntax::unread_sound}},
    {1080, "M.K.", "", {"a MOD module", as_sound, FileSyntax::unread_sound}},
    {0, "STRATA", "", {"a save or a replay"}},
    {0, "[gd_scene", "", {"a Godot scene"}},
    {0, "[gd_resource", "", {"a Godot resource"}},
    {0, "RSRC", "", {"a Godot resource"}},
    {0, "%YAML 1.1\n%TAG !u!", "", {"a Unity asset"}},
    {0, "images {", ".atlas", {"a Defold atlas"}},
    {0, "animations {", ".atlas", {"a Defold atlas"}},
    {0, "return {", ".lua", {"a Lua table", "save a map as TMX or JSON"}},
    {0, "bplist", "", {"a property list", as_json_sheet}},
    {0, "PK\3\4", "", {"a ZIP archive", "unpack it"}},
    {0, "\x1F\x8B", "", {"a gzip archive", "unpack it"}},
    {0, "7z\xBC\xAF", "", {"a 7-Zip archive", "unpack it"}},
    {0, "Rar!", "", {"a RAR archive", "unpack it"}},
    {0, "\xFF\xFE", "", {"UTF-16 text", "save it as UTF-8"}},
    {0, "\xFE\xFF", "", {"UTF-16 text", "save it as UTF-8"}},
    {0, "", ".tga", {"named as a TGA image"}},
    {0, "", ".pcx", {"a PCX image", as_png}},
    {0, "", ".ico", {"an icon", as_png}},
    {0, "", ".jxl", {"a JPEG XL image", as_png}},
    {0, "", ".pxo", {"a Pixelorama project", as_png}},
    {0, "", ".tscn", {"a Godot scene"}},
    {0, "", ".tres", {"a Godot resource"}},
    {0, "", ".unity", {"a Unity scene"}},
    {0, "", ".csv", {"a CSV table"}},
});

struct Telltale {
    std::array<std::string_view, 2> words;
    std::string_view name;
    std::string_view advice{};
};

constexpr auto json_telltales = std::to_array<Telltale>({
    {{"\"jsonVersion\""}, "an LDtk project", as_level},
    {{"\"layerInstances\""}, "one level of an LDtk project", "load the project's .ldtk file"},
    {{"\"ogmoVersion\""}, "a file of Ogmo Editor"},
    {{"\"resourceType\""}, "a GameMaker resource"},
    {{"\"mapWidth\"", "\"tileSize\""}, "a Sprite Fusion map", "export it as a Tiled map"},
    {{"\"skeleton\"", "\"bones\""}, "a Spine skeleton"},
    {{"\"SubTexture\""}, "a DragonBones atlas"},
    {{"\"piskel\""}, "a Piskel project", "export it as a PNG with JSON"},
    {{"\"layers\"", "\"tilewidth\""}, "a Tiled map", as_level},
    {{"\"layers\"", "\"infinite\""}, "a Tiled map", as_level},
    {{"\"layers\"", "\"map\""}, "a Tiled map", as_level},
    {{"\"tilewidth\""}, "a Tiled tileset", as_part_of_map},
    {{"\"template\"", "\"object\""}, "a Tiled template", as_part_of_map},
    {{"\"maps\"", "\"fileName\""}, "a Tiled world", "open it with load_level or define_stream"},
    {{"\"world\"", "\"type\""}, "a Tiled world", "open it with load_level or define_stream"},
    {{"\"patterns\"", "\"regexp\""}, "a Tiled world", "open it with load_level or define_stream"},
    {{"\"folders\""}, "a Tiled project", "load one of its maps"},
    {{"\"propertyTypes\""}, "a Tiled project", "load one of its maps"},
    {{"\"frames\"", "\"frame\""}, "a sprite sheet", as_sheet},
    {{}, "JSON"},
});

constexpr auto xml_telltales = std::to_array<Telltale>({
    {{"<html"}, "a web page"},
    {{"<!DOCTYPE html"}, "a web page"},
    {{"<svg"}, "an SVG drawing", as_png},
    {{"<TextureAtlas"}, "an XML atlas for Starling or Sparrow", as_json_sheet},
    {{"<plist"}, "a property list", as_json_sheet},
    {{"<data", "texturePackerVersion"}, "a TexturePacker project", as_json_sheet},
    {{"<spriter_data"}, "a Spriter project"},
    {{"<font", "<chars"}, "a BMFont bitmap font", "load_font reads it"},
    {{"<map"}, "a Tiled map", as_level},
    {{"<template"}, "a Tiled template", as_part_of_map},
    {{"<tileset"}, "a Tiled tileset", as_part_of_map},
    {{}, "XML"},
});

// The last of the list has no words, and so fits any text.
template <class List> FileKind kind_by_words(std::string_view text, const List& list, FileSyntax syntax) {
    const auto occurs = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    const Telltale& found = *std::ranges::find_if(
        list, [&](const Telltale& each) { return std::ranges::all_of(each.words, occurs); });
    return {found.name, found.advice, syntax};
}

// A picture's name, and then the first of its fields.
bool starts_as_atlas(std::string_view text) {
    const std::size_t second_line = text.find_first_not_of(" \t\r\n", text.find_first_of("\r\n"));
    if (second_line == std::string_view::npos) return false;
    return std::ranges::any_of(std::array{"size:", "format:", "filter:", "repeat:"},
                               [&](const char* key) { return text.substr(second_line).starts_with(key); });
}

}  // namespace

std::string FileKind::remark() const {
    if (name.empty()) return {};
    return std::string("; this file is ").append(name).append(advice.empty() ? "" : "; ").append(advice);
}

FileKind file_kind(const std::filesystem::path& path, std::string_view bytes) {
    constexpr FileKind atlas{"a libGDX atlas", as_sheet, FileSyntax::atlas};
    std::string_view text = without_bom(bytes.substr(0, telling_bytes));
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (starts_as_atlas(text)) return atlas;  // first, since the picture's name may look like any magic

    const std::string extension = lower_extension(path);
    const bool is_json = text.starts_with('{') || text.starts_with('['), is_xml = text.starts_with('<');
    for (const Signature& signature : signatures) {
        // Letters that come after the start may be a part of any text.
        if ((is_json || is_xml) && signature.at > 0 && signature.kind.syntax != FileSyntax::aseprite)
            continue;
        const bool is_named = signature.extension.empty() || signature.extension == extension;
        if (is_named && bytes.substr(std::min(signature.at, bytes.size())).starts_with(signature.magic))
            return signature.kind;
    }
    if (is_json) return kind_by_words(text, json_telltales, FileSyntax::json);
    if (is_xml) return kind_by_words(text, xml_telltales, FileSyntax::xml);
    return extension == ".atlas" ? atlas : FileKind{};
}

FileKind file_kind(const std::filesystem::path& path) {
    try {
        return file_kind(path, read_start(path, {}, [](std::string_view) { return telling_bytes; }));
    } catch (const Error&) {
        return {};
    }
}

}  // namespace strata::detail
