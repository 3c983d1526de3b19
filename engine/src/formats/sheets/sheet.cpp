// From what a sheet's file says to images and clips.
#include "animation/sheet_clips.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/ids.hpp"
#include "formats/made_images.hpp"
#include "formats/sheets/sheet_file.hpp"

#include <strata/engine.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

std::string size_text(glm::ivec2 size) {
    return std::to_string(size.x) + "x" + std::to_string(size.y);
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

// The tools write the path that the picture had when it was exported, often on another machine.
fs::path find_picture(const JsonFile& file, Json page, bool only_page, Warnings& warnings) {
    const Json named = page.find("image");
    if (named && is_file(named.path())) return named.path();
    const std::string problem =
        named ? "its image " + in_quotes(named.string()) + " does not exist" : "it names no image";
    for (const char* extension : {".png", ".PNG"}) {
        const fs::path sibling = fs::path(file.path()).replace_extension(extension);
        if (!only_page || !is_file(sibling)) continue;
        warnings.add(file.path(), problem + ", so " + in_quotes(path_text(sibling.filename())) + " is used");
        return sibling;
    }
    (named ? named : file.root())
        .fail(problem + (only_page ? ", and there is no PNG with the sheet's base name" : ""),
              ErrorCode::not_found);
}

std::vector<Image> load_pages(Engine& engine, const JsonFile& file, const SheetFile& sheet,
                              const SheetOptions& options, Warnings& warnings, std::vector<fs::path>& files) {
    const bool only_page = sheet.pages.size() == 1;
    if (!only_page && !options.image.empty()) {
        fail(ErrorCode::invalid_argument,
             path_text(file.path()) + ": the sheet has several pictures, so one image cannot stand for them");
    }
    std::vector<Image> pages;
    std::map<fs::path, Image> loaded;
    for (const Json page : sheet.pages) {
        const fs::path path =
            options.image.empty() ? find_picture(file, page, only_page, warnings) : options.image;
        const Json size = page.find("size");
        const glm::ivec2 stated =
            size ? glm::ivec2(size.at("w").integer(), size.at("h").integer()) : glm::ivec2();
        Image& image = loaded[path];
        if (!image) files.push_back(path);
        try {
            if (!image) image = engine.load_image(path, options.image_def);
        } catch (const Error& error) {
            fail(error.code(), path_text(file.path()) + ": " + cause_of(error));
        }
        if (size && stated != image.size()) {
            warnings.add(file.path(), "it was made for a picture of " + size_text(stated) + ", but " +
                                          in_quotes(path_text(path.filename())) + " is " +
                                          size_text(image.size()));
        }
        pages.push_back(image);
    }
    for (const PackedFrame& packed : sheet.frames) {
        const glm::ivec2 room = pages[packed.page].size();
        const glm::ivec2 end = packed.corner + packed.stored_size();
        if (end.x > room.x || end.y > room.y)
            packed.source.at("frame").fail("it reaches outside the " + size_text(room) + " picture");
    }
    return pages;
}

// Where a frame's image comes from. Frames that the packer merged are equal, and share one.
struct FrameCut {
    std::size_t page = 0;
    glm::ivec2 corner{}, size{};  // of the stored pixels; the size is upright
    bool rotated = false;
    glm::ivec2 canvas{}, offset{};  // the image's size, and where those pixels go in it

    FrameCut(const PackedFrame& packed, bool untrim)
        : page(packed.page), corner(packed.corner), size(packed.size), rotated(packed.rotated),
          canvas(untrim ? packed.frame.source_size : glm::ivec2(std::max(size.x, 1), std::max(size.y, 1))),
          offset(untrim ? packed.frame.offset : glm::ivec2()) {}

    bool is_region() const { return !rotated && canvas == size && offset == glm::ivec2(); }
    auto key() const {
        return std::tuple(
            page, rotated,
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
            packed.source.fail("the limit on the pixels of turned and untrimmed frames is " +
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
            const glm::ivec2 upright(x - cut.offset.x, y - cut.offset.y);
            const glm::ivec2 stored =
                cut.rotated ? glm::ivec2(cut.size.y - 1 - upright.y, upright.x) : upright;
            pixels[static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x)] =
                page.pixel(cut.corner + stored);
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

Image slice_image(SheetId sheet, const SheetFrame& frame, const Slice& slice) {
    const glm::ivec2 corner = glm::ivec2(slice.bounds.min) - frame.offset;
    const glm::ivec2 size = glm::ivec2(slice.bounds.size());
    const glm::ivec2 first = glm::max(corner, 0), end = glm::min(corner + size, frame.image.size());
    if (first.x >= end.x || first.y >= end.y) return {};
    return name_slice(sheet, frame.image, slice.name,
                      {frame.image.region(first, end - first), first - corner, size});
}

// Tells the versions of a sheet's file apart.
std::uint64_t layout_digest(const SheetFile& sheet) {
    Digest digest;
    const auto add = [&](std::initializer_list<glm::ivec2> pairs) {
        for (const glm::ivec2 pair : pairs)
            digest.add(join(static_cast<std::uint32_t>(pair.x), static_cast<std::uint32_t>(pair.y)));
    };
    for (std::size_t at = 0; const PackedFrame& packed : sheet.frames) {
        digest.add(packed.frame.name);
        digest.add(packed.page * 2 + std::size_t{packed.rotated});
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

// One file may cut up several pictures, such as a hero's skins. Each is then a sheet of its own.
SheetId identify(const fs::path& path, const SheetOptions& options, const SheetFile& file,
                 const std::vector<Image>& pages) {
    Digest how;
    how.add(options.untrim);
    if (options.image.empty()) return add_sheet(path, how.value(), layout_digest(file), pages);
    for (const fs::path& part : full_path(path).lexically_relative(full_path(options.image)))
        how.add(path_text(part));
    return add_sheet(name_within(options.image, path_text(path.filename())), how.value(), layout_digest(file),
                     pages);
}

ClipSet define_once(Engine& engine, const fs::path& path, const SheetOptions& options, SheetId sheet,
                    std::vector<Clip> clips) {
    if (options.name.empty())
        return define_sheet_clips(engine, {sheet, options.frame_duration, path_text(path.stem())},
                                  std::move(clips));
    const ClipSet set =
        define_named_sheet_clips(engine, {sheet, options.frame_duration, options.name}, std::move(clips));
    if (!set) {
        fail(ErrorCode::invalid_argument,
             path_text(path) + ": there is already a set of other clips named " + in_quotes(options.name));
    }
    return set;
}

}  // namespace

Sheet load_sheet(Engine& engine, const fs::path& path, const SheetOptions& options) {
    const ApiCall call;
    positive(options.frame_duration, "a sheet's frame duration");

    const JsonFile json(path, {}, max_sheet_file_bytes);
    Warnings warnings;
    SheetFile file = read_sheet_file(json, options.frame_duration, warnings);
    std::map<FrameCut, Image> cuts = plan_cuts(file, options.untrim);

    Sheet sheet;
    sheet.files = {path};
    const std::vector<Image> pages = load_pages(engine, json, file, options, warnings, sheet.files);
    const SheetId id = identify(path, options, file, pages);
    std::map<std::string, std::uint32_t> repeats;
    sheet.scale = file.scale;
    sheet.slices = std::move(file.slices);
    for (PackedFrame& packed : file.frames) {
        auto& [cut, image] = *cuts.find(FrameCut(packed, options.untrim));
        if (!image && cut.is_region()) {
            image = pages[cut.page].region(cut.corner, cut.size);
        } else if (!image) {
            // Saves of release 1.0 know such a frame by the name of its picture.
            const std::string& own = packed.frame.name;
            const fs::path name = name_within(path, own.empty() ? std::to_string(sheet.frames.size()) : own);
            image = copy_cut(engine, pages[cut.page], cut, name, options.image_def);
        }
        SheetFrame& frame = sheet.frames.emplace_back(std::move(packed.frame));
        frame.offset -= cut.offset;
        frame.image =
            name_frame(id, frame.name, repeats[frame.name]++, {image, frame.offset, frame.source_size});
        if (!options.untrim) fit_to_trim(frame);
        for (Slice& slice : sheet.slices[sheet.frames.size() - 1])
            slice.image = slice_image(id, frame, slice);
    }

    std::vector<Clip> clips;
    for (const PackedClip& packed : file.clips) {
        Clip& clip = clips.emplace_back(Clip{packed.name, {}, packed.direction, packed.passes});
        for (const std::size_t at : packed.frames) clip.frames.push_back(sheet.frames[at]);
        if (!packed.data.empty()) sheet.clip_data[packed.name] = packed.data;
    }
    sheet.clips = define_once(engine, path, options, id, std::move(clips));
    sheet.warnings = warnings.messages();
    return sheet;
}

bool is_sheet_file(const fs::path& path) {
    const ApiCall call;
    try {
        return holds_frames(JsonFile(path, {"data", "intGridCsv"}).root());
    } catch (const Error&) {
        return false;
    }
}

const SheetFrame* Sheet::find_frame(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &SheetFrame::name);
    return found == frames.end() ? nullptr : &*found;
}

const SheetFrame& Sheet::frame(std::string_view name) const {
    const SheetFrame* found = find_frame(name);
    if (found == nullptr) fail(ErrorCode::not_found, "the sheet has no frame named " + in_quotes(name));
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
