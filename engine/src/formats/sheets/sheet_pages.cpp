#include "formats/sheets/sheet_pages.hpp"

#include "base/background.hpp"
#include "base/check.hpp"
#include "formats/aseprite/flatten.hpp"
#include "formats/file_finder.hpp"
#include "formats/name_within.hpp"
#include "formats/picture_reader.hpp"

#include <set>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

std::string size_text(glm::ivec2 size) {
    return std::to_string(size.x) + "x" + std::to_string(size.y);
}

// Gives a place to the errors of another file.
template <class Fn> auto blamed_on(const SheetPlace& place, const Fn& fn) {
    try {
        return fn();
    } catch (const Error& error) {
        fail_in(place, cause_of(error), error.code());
    }
}

// The tools write the path that the picture had when it was exported, often on another machine.
fs::path find_picture(FileFinder& finder, const SheetPage& page, bool only_page,
                      const SheetReading& reading) {
    if (page.image && !page.image->empty()) {
        fs::path named =
            blamed_on(page.place, [&] { return finder.find(resolve_path(reading.path, *page.image)); });
        if (is_present(named)) return named;
    }
    const std::string problem =
        page.image ? "its image " + in_quotes(*page.image) + " does not exist" : "it names no image";
    if (!only_page) fail_in(page.place, problem, ErrorCode::not_found);
    const std::vector<fs::path> siblings =
        finder.matches(normal_path(reading.path).replace_extension(".png"));
    if (siblings.size() != 1)
        fail_in(page.place, problem + ", and no one PNG has the sheet's base name", ErrorCode::not_found);
    reading.warnings.add(reading.path,
                         problem + ", so " + in_quotes(path_text(siblings[0].filename())) + " is used");
    return siblings[0];
}

std::vector<fs::path> find_pictures(const SheetFile& sheet, const SheetOptions& options,
                                    const SheetReading& reading) {
    const bool only_page = sheet.pages.size() == 1;
    if (!options.image.empty()) {
        if (only_page) return {options.image};
        fail(ErrorCode::invalid_argument,
             path_text(reading.path) +
                 ": the sheet has several pictures, so one image cannot stand for them");
    }
    FileFinder finder(reading.path, options.redirect);
    std::vector<fs::path> paths;
    paths.reserve(sheet.pages.size());
    for (const SheetPage& page : sheet.pages) paths.push_back(find_picture(finder, page, only_page, reading));
    return paths;
}

}  // namespace

std::vector<PictureRef> read_pages(const SheetFile& sheet, const SheetOptions& options,
                                   const SheetReading& reading, std::vector<fs::path>& files) {
    const std::vector<fs::path> paths = find_pictures(sheet, options, reading);
    const SheetPlace whole_file = [&] { return path_text(reading.path); };
    SharedReads unshared;
    PictureReader pictures(options.image_def, reading.warnings, unshared);
    std::vector<PictureUse> uses;
    uses.reserve(paths.size());
    for (const fs::path& path : paths) uses.push_back({path});
    blamed_on(whole_file, [&] { pictures.check_sizes(uses); });

    std::vector<PictureRef> pages;
    std::set<fs::path> listed;
    for (const SheetPage& page : sheet.pages) {
        const fs::path& path = paths[pages.size()];
        if (listed.insert(path).second) files.push_back(path);
        const PictureRef image = pages.emplace_back(blamed_on(
            whole_file, [&] { return pictures.read({.file = path, .premultiplied = page.premultiplied}); }));
        if (page.size && *page.size != image.size()) {
            reading.warnings.add(reading.path, "it was made for a picture of " + size_text(*page.size) +
                                                   ", but " + in_quotes(path_text(path.filename())) + " is " +
                                                   size_text(image.size()));
        }
    }
    for (const PackedFrame& packed : sheet.frames) {
        const glm::ivec2 room = pages[packed.page].size();
        const glm::ivec2 end = packed.corner + packed.stored_size();
        if (end.x > room.x || end.y > room.y)
            fail_in(packed.place, "it reaches outside the " + size_text(room) + " picture");
    }
    return pages;
}

std::vector<PictureRef> paint_pages(const aseprite::Sprite& sprite, const SheetOptions& options,
                                    const SheetReading& reading) {
    if (!options.image.empty()) {
        fail(ErrorCode::invalid_argument,
             path_text(reading.path) +
                 ": an Aseprite file holds its own pictures, so no image can stand for them");
    }
    // Under one name, frames that look alike share their pixels.
    const fs::path name = name_within(reading.path, "frames");
    std::vector<PictureRef> painted;
    const std::vector<std::size_t> shown = aseprite::flatten(sprite, [&](const Bitmap& frame) {
        stop_if_given_up();
        painted.emplace_back(
            std::make_shared<Picture>(Picture{{name}, frame.size, {}, {frame, options.image_def}}));
    });
    std::vector<PictureRef> pages;
    pages.reserve(shown.size());
    for (const std::size_t picture : shown) pages.push_back(painted[picture]);
    return pages;
}

}  // namespace strata::detail
