#include "formats/sheets/sheet_data.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/within_memory.hpp"
#include "formats/sheets/sheet_pages.hpp"

#include <set>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

void check_cuts(const SheetFile& sheet, bool untrim) {
    std::set<FrameCut> cuts;
    std::int64_t copied = 0;
    for (const PackedFrame& packed : sheet.frames) {
        const FrameCut cut(packed, untrim);
        if (cuts.insert(cut).second && !cut.is_region()) copied += std::int64_t{cut.canvas.x} * cut.canvas.y;
        if (copied > max_restored_pixels) {
            fail_in(packed.place,
                    "the limit on the pixels of turned and untrimmed frames is " +
                        std::to_string(max_restored_pixels) +
                        (untrim ? "; SheetOptions::untrim = false needs fewer" : ""),
                    ErrorCode::limit_exceeded);
        }
    }
}

void read_any_sheet(const SheetOptions& options, const SheetReading& reading, SheetData& data) {
    const fs::path& path = reading.path;
    const FileKind kind = file_kind(path);
    if (kind.syntax == FileSyntax::aseprite) {
        const std::string bytes = read_source_file(path);
        const aseprite::Sprite sprite =
            aseprite::read_sprite(bytes, path, aseprite::Frames::all, reading.warnings);
        data.file = read_aseprite_sheet(sprite, reading);
        check_cuts(data.file, options.untrim);
        data.pages = paint_pages(sprite, options, reading);
        data.is_painted = true;
        return;
    }
    const auto with_pictures = [&](SheetFile file) {
        data.file = std::move(file);
        check_cuts(data.file, options.untrim);
        data.pages = read_pages(data.file, options, reading, data.files);
    };
    if (kind.syntax == FileSyntax::atlas)
        return with_pictures(read_atlas_sheet(read_source_file(path, max_sheet_text_bytes), reading));
    // The parser tells best what is wrong with a file that is missing, or that was meant to be JSON.
    std::error_code ignored;
    const bool is_meant_as_json =
        kind.name.empty() && (lower_extension(path) == ".json" || !fs::is_regular_file(path, ignored));
    if (kind.syntax != FileSyntax::json && !is_meant_as_json) {
        fail(ErrorCode::bad_file, path_text(path) +
                                      ": expected a sheet's JSON, an Aseprite file or a libGDX atlas" +
                                      kind.remark());
    }
    const JsonFile json(path, {}, sheet_json_rules);
    with_pictures(read_json_sheet(json, reading));
}

}  // namespace

SheetData read_sheet(const fs::path& path, SheetOptions options, Warnings& warnings) {
    SheetData data{.files = {path}};
    options.redirect = [&data, given = options.redirect](const fs::path& missing) {
        fs::path found = given ? given(missing) : fs::path();
        if (!found.empty()) data.redirected[full_path(missing)] = full_path(found);
        return found;
    };
    within_memory(path, [&] { read_any_sheet(options, {path, options.frame_duration, warnings}, data); });
    data.warnings = std::move(warnings);
    return data;
}

}  // namespace strata::detail
