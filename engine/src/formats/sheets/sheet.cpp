// From what a sheet's file says to images and clips.
#include "animation/sheet_clips.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/file_kind.hpp"
#include "base/ids.hpp"
#include "base/within_memory.hpp"
#include "formats/name_within.hpp"
#include "formats/sheets/sheet_pages.hpp"
#include "saving/asset_names.hpp"

#include <strata/engine.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

// Where a frame's image comes from. Frames that the packer merged are equal, and share one.
struct FrameCut {
    std::size_t page = 0;
    glm::ivec2 corner{}, size{};  // of the stored pixels; the size is upright
    int turns = 0;
    glm::ivec2 canvas{}, offset{};  // the image's size, and where those pixels go in it

    FrameCut(const PackedFrame& packed, bool untrim)
        : page(packed.page), corner(packed.corner), size(packed.size), turns(packed.turns),
          canvas(untrim ? packed.frame.source_size : glm::ivec2(std::max(size.x, 1), std::max(size.y, 1))),
          offset(untrim ? packed.frame.offset : glm::ivec2()) {}

    bool is_region() const { return turns == 0 && canvas == size && offset == glm::ivec2(); }
    // Where a pixel of the upright frame lies among the stored ones.
    glm::ivec2 stored(glm::ivec2 upright) const {
        const glm::ivec2 opposite = size - 1 - upright;
        if (turns == 1) return {opposite.y, upright.x};
        if (turns == 3) return {upright.y, opposite.x};
        return turns == 2 ? opposite : upright;
    }
    auto key() const {
        return std::tuple(
            page, turns,
            std::array{corner.x, corner.y, size.x, size.y, canvas.x, canvas.y, offset.x, offset.y});
    }
    bool operator<(const FrameCut& other) const { return key() < other.key(); }
};

std::map<FrameCut, Image> plan_cuts(const SheetFile& sheet, bool untrim) {
    std::map<FrameCut, Image> cuts;
    std::int64_t copied = 0;
    for (const PackedFrame& packed : sheet.frames) {
        const FrameCut cut(packed, untrim);
        if (cuts.try_emplace(cut).second && !cut.is_region())
            copied += std::int64_t{cut.canvas.x} * cut.canvas.y;
        if (copied > max_restored_pixels) {
            fail_in(packed.place,
                    "the limit on the pixels of turned and untrimmed frames is " +
                        std::to_string(max_restored_pixels) +
                        (untrim ? "; SheetOptions::untrim = false needs fewer" : ""),
                    ErrorCode::limit_exceeded);
        }
    }
    return cuts;
}

// For one that is no region of its page.
Image copy_cut(Engine& engine, Image page, const FrameCut& cut, const fs::path& name, const ImageDef& def) {
    const auto width = static_cast<std::size_t>(cut.canvas.x);
    std::vector<Color> pixels(width * static_cast<std::size_t>(cut.canvas.y), Color{0, 0, 0, 0});
    const glm::ivec2 end = cut.offset + cut.size;
    for (int y = std::max(cut.offset.y, 0); y < std::min(end.y, cut.canvas.y); ++y) {
        for (int x = std::max(cut.offset.x, 0); x < std::min(end.x, cut.canvas.x); ++x) {
            pixels[static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x)] =
                page.pixel(cut.corner + cut.stored(glm::ivec2(x, y) - cut.offset));
        }
    }
    return make_image_once(engine, name, cut.canvas, pixels, def);
}

// Restates what the file gives for the untrimmed frame in fractions of its trimmed image.
void fit_to_trim(SheetFrame& frame) {
    const auto restated = [&](Vec2 at) {
        return (at * Vec2(frame.source_size) - Vec2(frame.offset)) / Vec2(frame.image.size());
    };
    frame.origin = restated(frame.origin.value_or(Vec2(0.5, 0.5)));
    for (FramePoint& point : frame.points) point.at = restated(point.at);
}

Image slice_image(const SheetRef& sheet, const SheetFrame& frame, const Slice& slice) {
    const glm::ivec2 corner = glm::ivec2(slice.bounds.min) - frame.offset;
    const glm::ivec2 size = glm::ivec2(slice.bounds.size());
    const glm::ivec2 first = glm::max(corner, 0), end = glm::min(corner + size, frame.image.size());
    if (first.x >= end.x || first.y >= end.y) return {};
    return name_slice(sheet, frame.image, slice.name,
                      {frame.image.region(first, end - first), first - corner, size});
}

// An atlas lists the frames of an animation under one name, in an order that each repack changes.
std::string saved_name(const SheetFrame& frame) {
    return frame.index < 0 ? frame.name : frame.name + "_" + std::to_string(frame.index);
}

// Tells the versions of a sheet's file apart.
std::uint64_t layout_digest(const SheetFile& sheet) {
    Digest digest;
    const auto add = [&](std::initializer_list<glm::ivec2> pairs) {
        for (const glm::ivec2 pair : pairs)
            digest.add(join(static_cast<std::uint32_t>(pair.x), static_cast<std::uint32_t>(pair.y)));
    };
    for (std::size_t at = 0; const PackedFrame& packed : sheet.frames) {
        digest.add(saved_name(packed.frame));
        digest.add(packed.page * 2 + static_cast<std::size_t>(packed.turns));
        add({packed.corner, packed.size, packed.frame.offset, packed.frame.source_size});
        for (const Slice& slice : sheet.slices[at++]) {
            digest.add(slice.name);
            add({slice.bounds.min, slice.bounds.max});
        }
    }
    for (const PackedClip& clip : sheet.clips) {
        digest.add(clip.name);
        add({{static_cast<int>(clip.direction), clip.passes}});
        for (const std::size_t frame : clip.frames) digest.add(frame);
    }
    return digest.value();
}

// What one load adds to the game's options.
struct SheetLoad {
    bool with_clips = true;
    std::map<fs::path, fs::path> redirected{};
};

Sheet read_sheet(Engine& engine, const fs::path& path, const SheetOptions& given, bool with_clips);

// It depends neither on the working directory nor on the game's callback, which may both be gone by then.
Reload reloading_sheet(Engine& engine, const fs::path& path, const SheetOptions& given, const SheetLoad& load,
                       bool with_clips) {
    SheetOptions options = given;
    if (!options.image.empty()) options.image = full_path(options.image);
    options.redirect = [redirected = load.redirected](const fs::path& missing) {
        const auto found = redirected.find(full_path(missing));
        return found == redirected.end() ? fs::path() : found->second;
    };
    return [&engine, path = full_path(path), options = std::move(options), with_clips] {
        read_sheet(engine, path, options, with_clips);
    };
}

// One file may cut up several pictures, such as a hero's skins. Each is then a sheet of its own.
SheetRef identify(const fs::path& path, const SheetOptions& options, const SheetFile& file,
                  const std::vector<Image>& pages, Reload reload) {
    Digest how;
    how.add(options.untrim);
    if (options.image.empty())
        return add_sheet(path, how.value(), layout_digest(file), pages, std::move(reload));
    for (const fs::path& part : full_path(path).lexically_relative(full_path(options.image)))
        how.add(path_text(part));
    return add_sheet(name_within(options.image, path_text(path.filename())), how.value(), layout_digest(file),
                     pages, std::move(reload));
}

ClipSet define_once(Engine& engine, const fs::path& path, const SheetOptions& options, const SheetRef& sheet,
                    std::vector<Clip> clips, Reload reload) {
    if (options.name.empty())
        return define_sheet_clips(engine, {sheet, options.frame_duration, path_text(path.stem())},
                                  std::move(clips), std::move(reload));
    const ClipSet set = define_named_sheet_clips(engine, {sheet, options.frame_duration, options.name},
                                                 std::move(clips), std::move(reload));
    if (!set) {
        fail(ErrorCode::invalid_argument,
             path_text(path) + ": there is already a set of other clips named " + in_quotes(options.name));
    }
    return set;
}

// `pictures` gives the pages, and adds the files that it reads to a list.
Sheet cut_sheet(Engine& engine, SheetFile file, const SheetOptions& options, const SheetReading& reading,
                const SheetLoad& load,
                FunctionRef<std::vector<Image>(const SheetFile&, std::vector<fs::path>&)> pictures) {
    const fs::path& path = reading.path;
    std::map<FrameCut, Image> cuts = plan_cuts(file, options.untrim);

    Sheet sheet;
    sheet.files = {path};
    const std::vector<Image> pages = pictures(file, sheet.files);
    const SheetRef id =
        identify(path, options, file, pages, reloading_sheet(engine, path, options, load, false));
    std::map<std::string, std::uint32_t> repeats;
    sheet.scale = file.scale;
    sheet.slices = std::move(file.slices);
    for (PackedFrame& packed : file.frames) {
        const std::string own = saved_name(packed.frame);
        auto& [cut, image] = *cuts.find(FrameCut(packed, options.untrim));
        if (!image && cut.is_region()) {
            image = pages[cut.page].region(cut.corner, cut.size);
        } else if (!image) {
            // Saves of release 1.0 know such a frame by the name of its picture.
            const fs::path name = name_within(path, own.empty() ? std::to_string(sheet.frames.size()) : own);
            image = copy_cut(engine, pages[cut.page], cut, name, options.image_def);
        }
        SheetFrame& frame = sheet.frames.emplace_back(std::move(packed.frame));
        frame.offset -= cut.offset;
        frame.image = name_frame(id, own, repeats[own]++, {image, frame.offset, frame.source_size});
        if (!options.untrim) fit_to_trim(frame);
        for (Slice& slice : sheet.slices[sheet.frames.size() - 1])
            slice.image = slice_image(id, frame, slice);
    }

    if (!load.with_clips) return sheet;

    std::vector<Clip> clips;
    for (const PackedClip& packed : file.clips) {
        Clip& clip = clips.emplace_back(Clip{packed.name, {}, packed.direction, packed.passes});
        for (const std::size_t at : packed.frames) clip.frames.push_back(sheet.frames[at]);
        if (!packed.data.empty()) sheet.clip_data[packed.name] = packed.data;
    }
    sheet.clips = define_once(engine, path, options, id, std::move(clips),
                              reloading_sheet(engine, path, options, load, true));
    sheet.warnings = reading.warnings.messages();
    return sheet;
}

Sheet read_any_sheet(Engine& engine, const fs::path& path, const SheetOptions& options,
                     const SheetLoad& load) {
    Warnings warnings;
    const SheetReading reading{path, options.frame_duration, warnings};
    const FileKind kind = file_kind(path);
    if (kind.syntax == FileSyntax::aseprite) {
        const std::string bytes = read_source_file(path);
        const aseprite::Sprite sprite = aseprite::read_sprite(bytes, path, aseprite::Frames::all, warnings);
        return cut_sheet(engine, read_aseprite_sheet(sprite, reading), options, reading, load,
                         [&](const SheetFile&, std::vector<fs::path>&) {
                             return paint_pages(engine, sprite, options, reading);
                         });
    }
    const auto from_files = [&](const SheetFile& file, std::vector<fs::path>& files) {
        return load_pages(engine, file, options, reading, files);
    };
    if (kind.syntax == FileSyntax::atlas) {
        return cut_sheet(engine, read_atlas_sheet(read_source_file(path, max_sheet_text_bytes), reading),
                         options, reading, load, from_files);
    }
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
    return cut_sheet(engine, read_json_sheet(json, reading), options, reading, load, from_files);
}

Sheet read_sheet(Engine& engine, const fs::path& path, const SheetOptions& given, bool with_clips) {
    SheetLoad load{with_clips};
    SheetOptions options = given;
    options.redirect = [&](const fs::path& missing) {
        fs::path found = given.redirect ? given.redirect(missing) : fs::path();
        if (!found.empty()) load.redirected[full_path(missing)] = full_path(found);
        return found;
    };
    return within_memory(path, [&] { return read_any_sheet(engine, path, options, load); });
}

}  // namespace

Sheet load_sheet(Engine& engine, const fs::path& path, const SheetOptions& options) {
    const ApiCall call;
    positive(options.frame_duration, "a sheet's frame duration");
    return read_sheet(engine, path, options, true);
}

bool is_sheet_file(const fs::path& path) {
    const ApiCall call;
    const FileSyntax syntax = file_kind(path).syntax;
    if (syntax != FileSyntax::json) return syntax == FileSyntax::aseprite || syntax == FileSyntax::atlas;
    try {
        return holds_frames(JsonFile(path, {"data", "intGridCsv"}, {.raw_controls = true}).root());
    } catch (const Error&) {
        return false;
    }
}

const SheetFrame* Sheet::find_frame(std::string_view name, std::optional<int> index) const {
    const SheetFrame* found = nullptr;
    for (const SheetFrame& each : frames) {
        if (each.name != name || each.index != index.value_or(each.index)) continue;
        if (each.index < 0) return &each;
        if (found == nullptr || each.index < found->index) found = &each;
    }
    return found;
}

const SheetFrame& Sheet::frame(std::string_view name, std::optional<int> index) const {
    const SheetFrame* found = find_frame(name, index);
    if (found == nullptr) {
        fail(ErrorCode::not_found, "the sheet has no frame named " + in_quotes(name) +
                                       (index ? " with the index " + std::to_string(*index) : ""));
    }
    return *found;
}

const Slice* Sheet::find_slice(std::string_view name, int frame) const {
    if (frame < 0 || frame >= std::ssize(slices))
        reject("the frame", "one of the sheet's " + std::to_string(slices.size()) + ", counted from 0",
               frame);
    const std::vector<Slice>& all = slices[static_cast<std::size_t>(frame)];
    const auto found = std::ranges::find(all, name, &Slice::name);
    return found == all.end() ? nullptr : &*found;
}

const Slice& Sheet::slice(std::string_view name, int frame) const {
    const ApiCall call;
    const Slice* found = find_slice(name, frame);
    if (found == nullptr) {
        fail(ErrorCode::not_found,
             "frame " + std::to_string(frame) + " of the sheet has no slice named " + in_quotes(name));
    }
    return *found;
}

}  // namespace strata
