#include "formats/sheets/sheet_builder.hpp"

#include "base/check.hpp"

#include <algorithm>

namespace strata::detail {

namespace {

// Long text is copied with its entry, and so counts as more entries.
std::size_t weight_of(std::size_t text_size) {
    return 1 + text_size / 128;
}

}  // namespace

void fail_in(const SheetPlace& place, const std::string& cause, ErrorCode code) {
    fail(code, place() + ": " + cause);
}

Borders borders_around(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole) {
    const glm::ivec2 after = whole - corner - size;
    return {std::max(corner.x, 0), std::max(corner.y, 0), std::max(after.x, 0), std::max(after.y, 0)};
}

void SheetBuilder::add_frame(PackedFrame packed, std::optional<double> milliseconds) {
    if (sheet_.frames.size() == max_sheet_frames)
        fail_in(packed.place, "the limit is " + std::to_string(max_sheet_frames) + " frames",
                ErrorCode::limit_exceeded);
    SheetFrame& frame = packed.frame;
    if (frame.source_size.x == 0 || frame.source_size.y == 0) fail_in(packed.place, "the frame has no size");
    const glm::ivec2 spare = frame.source_size - frame.offset - packed.size;
    if (std::min({frame.offset.x, frame.offset.y, spare.x, spare.y}) < 0)
        warn("frame " + in_quotes(frame.name) +
             " reaches outside its original size, where untrimming cuts it");

    const double seconds = milliseconds.value_or(0) / 1000;
    if (milliseconds && seconds == 0) warn("a duration of 0 is replaced by the default");
    frame.duration = seconds > 0 ? seconds : reading_.default_duration;

    if (next_page_) sheet_.pages.push_back(*std::exchange(next_page_, std::nullopt));
    packed.page = sheet_.pages.size() - 1;
    sheet_.frames.push_back(std::move(packed));
    sheet_.slices.emplace_back();
}

void SheetBuilder::number_frames(const SpriteFrames& traced) {
    for (std::size_t at = 0; at < traced.shown.size(); ++at) {
        by_sprite_frame_.emplace(traced.shown[at], at);
        if (at < traced.first_layer_size) first_layer_.emplace(traced.shown[at], at);
    }
}

void SheetBuilder::add_slice(const std::string& wanted, const std::string& data,
                             const std::map<std::size_t, SliceKey>& keys, const SheetPlace& place) {
    const std::string name = unique(slice_names_, wanted, "slice");
    for (auto next = keys.begin(); next != keys.end();) {
        const auto& [first, key] = *next++;
        if (key.size.x == 0 || key.size.y == 0) continue;
        const Rect bounds{Vec2(key.corner), Vec2(key.corner + key.size)};
        const auto end = by_sprite_frame_.lower_bound(next == keys.end() ? SIZE_MAX : next->first);
        for (auto shown = by_sprite_frame_.lower_bound(first); shown != end; ++shown) {
            count_entries(weight_of(name.size() + data.size()), place);
            sheet_.slices[shown->second].push_back({name, data, bounds, key.borders, key.pivot});
            SheetFrame& frame = sheet_.frames[shown->second].frame;
            const Vec2 size = frame.source_size;
            frame.boxes.push_back({name, {bounds.min / size, bounds.max / size}});
            if (key.pivot) frame.points.push_back({name, (bounds.min + *key.pivot) / size});
        }
    }
}

// Aseprite lists every tag even when it exports only some frames.
std::vector<std::size_t> SheetBuilder::frames_of(const TagSpan& tag) {
    std::vector<std::size_t> frames;
    const auto end = first_layer_.upper_bound(tag.last);
    for (auto shown = first_layer_.lower_bound(tag.first); shown != end; ++shown)
        frames.push_back(shown->second);
    if (!frames.empty() && frames.size() <= tag.last - tag.first) {
        warn("tag " + in_quotes(tag.name) + " is cut short, since the sheet has only " +
             std::to_string(frames.size()) + " of its " + std::to_string(tag.last - tag.first + 1) +
             " frames, as Ignore Empty may leave it");
    }
    return frames;
}

void SheetBuilder::add_clip(PackedClip clip, const SheetPlace& place) {
    if (clip.frames.empty())
        return warn("tag " + in_quotes(clip.name) + " has no frames in the sheet, and is left out");
    for (const std::size_t at : clip.frames) {
        count_entries(1, place);
        // A frame's points are among its boxes.
        for (const FrameBox& box : sheet_.frames[at].frame.boxes)
            count_entries(weight_of(box.name.size()), place);
    }
    clip.name = unique(clip_names_, clip.name, "clip");
    sheet_.clips.push_back(std::move(clip));
}

SheetFile SheetBuilder::finish() {
    const SheetPlace place = [&] { return path_text(reading_.path); };
    if (sheet_.frames.empty()) fail_in(place, "the sheet has no frames");
    if (sheet_.clips.empty()) {
        PackedClip all{"all"};
        for (const auto& [shown, at] : first_layer_) all.frames.push_back(at);
        while (all.frames.size() < sheet_.frames.size()) all.frames.push_back(all.frames.size());
        add_clip(std::move(all), place);
    }
    return std::move(sheet_);
}

void SheetBuilder::count_entries(std::size_t count, const SheetPlace& place) {
    entries_ += count;
    if (entries_ <= max_sheet_entries) return;
    fail_in(place,
            "the limit on the slices of all frames and the frames of all clips is " +
                std::to_string(max_sheet_entries),
            ErrorCode::limit_exceeded);
}

// Aseprite lets tags, and slices, share a name.
std::string SheetBuilder::unique(Names& names, const std::string& wanted, const std::string& kind) {
    const std::string stem = wanted.empty() ? kind : wanted;
    std::string name = stem;
    while (!names.try_emplace(name, 1).second) name = stem + " " + std::to_string(++names[stem]);
    if (name != wanted)
        warn("the " + kind + " name " + in_quotes(wanted) + " is empty or taken, so it is " +
             in_quotes(name));
    return name;
}

}  // namespace strata::detail
