// From what a sheet's file says to images and clips.
#include "animation/sheet_clips.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/file_kind.hpp"
#include "base/ids.hpp"
#include "base/within_memory.hpp"
#include "formats/name_within.hpp"
#include "formats/sheets/sheet_data.hpp"
#include "saving/asset_names.hpp"

#include <strata/engine.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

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
    for (FrameBox& box : frame.boxes) box.area = {restated(box.area.min), restated(box.area.max)};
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
        for (const glm::ivec2 pair : pairs) digest.add(join_xy(pair));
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

Sheet load_whole_sheet(Engine& engine, const fs::path& path, const SheetOptions& options, bool with_clips) {
    Warnings warnings;
    SheetData data = read_sheet(path, options, warnings);
    return within_memory(path, [&] { return cut_sheet(engine, path, options, std::move(data), with_clips); });
}

// It depends neither on the working directory nor on the game's callback, which may both be gone by then.
Reload reloading_sheet(Engine& engine, const fs::path& path, const SheetOptions& given, const SheetData& data,
                       bool with_clips) {
    SheetOptions options = given;
    if (!options.image.empty()) options.image = full_path(options.image);
    options.redirect = [redirected = data.redirected](const fs::path& missing) {
        const auto found = redirected.find(full_path(missing));
        return found == redirected.end() ? fs::path() : found->second;
    };
    return [&engine, path = full_path(path), options = std::move(options), with_clips] {
        load_whole_sheet(engine, path, options, with_clips);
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

std::vector<Image> add_pages(Engine& engine, const SheetData& data) {
    std::map<const Picture*, Image> added;
    std::vector<Image> pages;
    pages.reserve(data.pages.size());
    for (const PictureRef& page : data.pages) {
        const Picture& picture = *page.picture();
        Image& image = added[&picture];
        if (!image && data.is_painted)
            image = add_image_once(engine, picture.use.file, std::move(picture.decoded), 0, {});
        if (!image) image = add_picture(engine, picture);
        pages.push_back(image);
    }
    return pages;
}

}  // namespace

Sheet detail::cut_sheet(Engine& engine, const fs::path& path, const SheetOptions& options, SheetData data,
                        bool with_clips) {
    SheetFile& file = data.file;
    std::map<FrameCut, Image> cuts;
    Sheet sheet;
    sheet.files = std::move(data.files);
    const std::vector<Image> pages = add_pages(engine, data);
    const SheetRef id =
        identify(path, options, file, pages, reloading_sheet(engine, path, options, data, false));
    std::map<std::string, std::uint32_t> repeats;
    sheet.scale = file.scale;
    sheet.slices = std::move(file.slices);
    for (PackedFrame& packed : file.frames) {
        const std::string own = saved_name(packed.frame);
        auto& [cut, image] = *cuts.try_emplace(FrameCut(packed, options.untrim)).first;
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

    if (!with_clips) return sheet;

    std::vector<Clip> clips;
    for (const PackedClip& packed : file.clips) {
        Clip& clip = clips.emplace_back(Clip{packed.name, {}, packed.direction, packed.passes});
        for (const std::size_t at : packed.frames) clip.frames.push_back(sheet.frames[at]);
        if (!packed.data.empty()) sheet.clip_data[packed.name] = packed.data;
    }
    sheet.clips = define_once(engine, path, options, id, std::move(clips),
                              reloading_sheet(engine, path, options, data, true));
    sheet.warnings = data.warnings.messages();
    return sheet;
}

Sheet load_sheet(Engine& engine, const fs::path& path, const SheetOptions& options) {
    const ApiCall call;
    positive(options.frame_duration, "a sheet's frame duration");
    return load_whole_sheet(engine, path, options, true);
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
