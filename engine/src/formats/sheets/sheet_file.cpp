#include "formats/sheets/sheet_file.hpp"

#include "base/check.hpp"
#include "formats/sheets/frame_names.hpp"

#include <algorithm>
#include <unordered_map>

namespace strata::detail {

namespace {

struct SliceArea {
    glm::ivec2 corner, size;
};

int pixel_length(Json value, int least) {
    const int count = value.integer();
    if (count < least) value.fail("must be at least " + std::to_string(least));
    if (count > max_frame_side)
        value.fail("the limit is " + std::to_string(max_frame_side) + " pixels", ErrorCode::limit_exceeded);
    return count;
}

glm::ivec2 wh_of(Json object) {
    const glm::ivec2 size{pixel_length(object.at("w"), 0), pixel_length(object.at("h"), 0)};
    if (std::int64_t{size.x} * size.y > max_frame_pixels)
        object.fail("the limit is " + std::to_string(max_frame_pixels) + " pixels",
                    ErrorCode::limit_exceeded);
    return size;
}

glm::ivec2 xy_of(Json object, int least = -max_frame_side) {
    return {pixel_length(object.at("x"), least), pixel_length(object.at("y"), least)};
}

Vec2 pivot_of(Json object) {
    const Vec2 point{object.at("x").number(), object.at("y").number()};
    if (std::max(std::abs(point.x), std::abs(point.y)) > 1e9) object.fail("the point is more than 1e9 away");
    return point;
}

Borders borders_around(Json center, glm::ivec2 whole) {
    const glm::ivec2 before = xy_of(center);
    const glm::ivec2 after = whole - before - wh_of(center);
    return {std::max(before.x, 0), std::max(before.y, 0), std::max(after.x, 0), std::max(after.y, 0)};
}

// The tools write some numbers as strings.
double loose_number(Json value, double fallback) {
    if (!value.is_string()) return value.number_or(fallback);
    const std::optional<double> number = parse_number(value.string());
    if (!number) value.fail(in_quotes(value.string()) + " is not a number");
    return *number;
}

std::optional<ClipDirection> direction_named(std::string_view name) {
    if (name == "forward") return ClipDirection::forward;
    if (name == "reverse") return ClipDirection::reverse;
    if (name == "pingpong") return ClipDirection::ping_pong;
    if (name == "pingpong_reverse") return ClipDirection::ping_pong_reverse;
    return std::nullopt;
}

class SheetReader {
public:
    SheetReader(const JsonFile& file, double default_duration, Warnings& warnings)
        : file_(file), default_duration_(default_duration), warnings_(warnings) {}

    SheetFile read() {
        const Json root = file_.root();
        const Json meta = root.find("meta");
        if (root.find("textures")) {
            for (const Json page : root.at("textures").items()) read_page(page, page.at("frames"));
        } else {
            read_page(meta, root.at("frames"));
        }
        if (sheet_.frames.empty()) root.fail("the sheet has no frames");
        if (!meta.find("related_multi_packs").items().empty())
            warn("related_multi_packs is not followed; load each of those sheets too");

        read_tags_and_slices(meta.find("frameTags").items(), meta.find("slices").items());
        read_animations(root.find("animations"));
        if (sheet_.clips.empty()) {
            PackedClip all{"all"};
            for (const auto& [shown, at] : by_sprite_frame_) all.frames.push_back(at);
            add_clip(std::move(all), root);
        }
        return std::move(sheet_);
    }

private:
    using Names = std::unordered_map<std::string, int>;  // the last number that was put after each

    void warn(const std::string& message) { warnings_.add(file_.path(), message); }

    void count_entries(std::size_t count, Json where) {
        entries_ += count;
        if (entries_ <= max_sheet_entries) return;
        where.fail("the limit on the slices of all frames and the frames of all clips is " +
                       std::to_string(max_sheet_entries),
                   ErrorCode::limit_exceeded);
    }

    // Aseprite lets tags, and slices, share a name.
    std::string unique(Names& names, const std::string& wanted, const std::string& kind) {
        const std::string stem = wanted.empty() ? kind : wanted;
        std::string name = stem;
        while (!names.try_emplace(name, 1).second) name = stem + " " + std::to_string(++names[stem]);
        if (name != wanted)
            warn("the " + kind + " name " + in_quotes(wanted) + " is empty or taken, so it is " +
                 in_quotes(name));
        return name;
    }

    void read_page(Json page, Json frames) {
        sheet_.pages.push_back(page);
        sheet_.scale = loose_number(page.find("scale"), 1);
        if (frames.is_object()) {
            for (const auto& [name, frame] : frames.members()) read_frame(frame, std::string(name));
        } else {
            for (const Json frame : frames.items()) read_frame(frame, frame.find("filename").string_or(""));
        }
    }

    void read_frame(Json json, std::string name) {
        if (sheet_.frames.size() == max_sheet_frames)
            json.fail("the limit is " + std::to_string(max_sheet_frames) + " frames",
                      ErrorCode::limit_exceeded);
        PackedFrame packed{.source = json,
                           .page = sheet_.pages.size() - 1,
                           .corner = xy_of(json.at("frame"), 0),
                           .size = wh_of(json.at("frame")),
                           .rotated = json.find("rotated").boolean_or(false),
                           .frame = {}};
        SheetFrame& frame = packed.frame;
        frame.name = std::move(name);
        read_trim(packed);
        frame.duration = duration_of(json.find("duration"));
        if (const Json pivot = json.find("pivot") ? json.find("pivot") : json.find("anchor"))
            frame.origin = pivot_of(pivot);
        if (const Json center = json.find("scale9Borders"))
            frame.borders = borders_around(center, frame.source_size);
        if (const Json sides = json.find("borders")) {
            frame.borders = {pixel_length(sides.at("left"), 0), pixel_length(sides.at("top"), 0),
                             pixel_length(sides.at("right"), 0), pixel_length(sides.at("bottom"), 0)};
        }
        if (json.find("vertices"))
            warn("polygon packing is not supported, so a frame may show parts of its neighbours");
        sheet_.frames.push_back(std::move(packed));
    }

    void read_trim(PackedFrame& packed) {
        const Json kept = packed.source.find("spriteSourceSize");
        const Json whole = packed.source.find("sourceSize");
        // Aseprite's inner padding counts in `frame` alone.
        if (kept.find("w")) {
            const glm::ivec2 extra = packed.size - wh_of(kept);
            if (extra.x > 0 && extra.x == extra.y && extra.x % 2 == 0) {
                packed.corner += extra / 2;
                packed.size -= extra;
            }
        }
        SheetFrame& frame = packed.frame;
        frame.source_size = packed.size;
        if (packed.source.find("trimmed").boolean_or(true)) {
            if (kept) frame.offset = xy_of(kept);
            if (whole) frame.source_size = wh_of(whole);
        }
        // A frame that fills its source has no offset: Aseprite's Split Grid gives the cell's place there.
        if (frame.source_size == packed.size) frame.offset = {};
        if (frame.source_size.x == 0 || frame.source_size.y == 0) packed.source.fail("the frame has no size");
        const glm::ivec2 spare = frame.source_size - frame.offset - packed.size;
        if (std::min({frame.offset.x, frame.offset.y, spare.x, spare.y}) < 0)
            warn("frame " + in_quotes(frame.name) +
                 " reaches outside its sourceSize, where untrimming cuts it");
    }

    double duration_of(Json milliseconds) {
        if (!milliseconds) return default_duration_;
        const double seconds = milliseconds.number() / 1000;
        if (seconds < 0) milliseconds.fail("must not be negative");
        if (seconds == 0) warn("a duration of 0 is replaced by the default");
        return seconds > 0 ? seconds : default_duration_;
    }

    static std::size_t index_of(Json value) {
        if (value.integer() < 0) value.fail("must not be negative");
        return static_cast<std::size_t>(value.integer());
    }

    void read_tags_and_slices(const std::vector<Json>& tags, const std::vector<Json>& slices) {
        std::vector<std::string_view> names;
        names.reserve(sheet_.frames.size());
        for (const PackedFrame& packed : sheet_.frames) names.emplace_back(packed.frame.name);
        std::vector<TagSpan> spans;
        for (const Json tag : tags) {
            spans.push_back({tag.at("name").string(), index_of(tag.at("from")), index_of(tag.at("to"))});
            if (spans.back().last < spans.back().first) tag.fail("\"to\" comes before \"from\"");
        }
        const SpriteFrames traced = trace_frames(names, spans);
        if (traced.uncertain && !(tags.empty() && slices.empty())) {
            warn("the frames' names show gaps, or several layers or sprites, so tags and slices may miss "
                 "their frames; "
                 "export one sprite without Ignore Empty and Split Layers");
        }

        for (std::size_t at = 0; at < traced.shown.size(); ++at)
            by_sprite_frame_.emplace(traced.shown[at], at);
        sheet_.slices.resize(sheet_.frames.size());
        for (const Json slice : slices) read_slice(slice);
        for (std::size_t at = 0; at < tags.size(); ++at) {
            std::vector<std::size_t> frames =
                traced.by_tag.empty() ? frames_in_order(spans[at]) : traced.by_tag[at];
            if (!frames.empty()) {
                read_tag(tags[at], std::move(frames));
            } else {
                warn("tag " + in_quotes(spans[at].name) + " has no frames in the sheet, and is left out");
            }
        }
    }

    // A key holds from its frame until the next key. One with no size hides the slice.
    void read_slice(Json json) {
        const std::string name = unique(slice_names_, json.at("name").string(), "slice");
        const std::string data = json.find("data").string_or("");
        const std::size_t weight = weight_of(name + data);
        std::map<std::size_t, Json> keys;
        for (const Json key : json.find("keys").items()) keys[index_of(key.at("frame"))] = key;

        for (auto next = keys.begin(); next != keys.end();) {
            const auto [first, key] = *next++;
            const SliceArea area{xy_of(key.at("bounds")), wh_of(key.at("bounds"))};
            if (area.size.x == 0 || area.size.y == 0) continue;
            const auto end = by_sprite_frame_.lower_bound(next == keys.end() ? SIZE_MAX : next->first);

            Slice slice{name, data, {Vec2(area.corner), Vec2(area.corner + area.size)}};
            if (const Json center = key.find("center")) slice.borders = borders_around(center, area.size);
            if (const Json pivot = key.find("pivot")) slice.pivot = pivot_of(pivot);
            for (auto shown = by_sprite_frame_.lower_bound(first); shown != end; ++shown) {
                const std::size_t at = shown->second;
                count_entries(weight, key);
                sheet_.slices[at].push_back(slice);
                SheetFrame& frame = sheet_.frames[at].frame;
                if (slice.pivot)
                    frame.points.push_back(
                        {name, (slice.bounds.min + *slice.pivot) / Vec2(frame.source_size)});
            }
        }
    }

    // Long text is copied with its entry, and so counts as more entries.
    static std::size_t weight_of(const std::string& text) { return 1 + text.size() / 128; }

    // Aseprite lists every tag even when it exports only some frames.
    std::vector<std::size_t> frames_in_order(const TagSpan& tag) {
        const std::size_t count = sheet_.frames.size();
        if (tag.first < count && tag.last >= count) {
            warn("tag " + in_quotes(tag.name) + " reaches past the sheet's " + std::to_string(count) +
                 " frames, and is cut short");
        }
        std::vector<std::size_t> frames;
        const auto end = by_sprite_frame_.upper_bound(tag.last);
        for (auto shown = by_sprite_frame_.lower_bound(tag.first); shown != end; ++shown)
            frames.push_back(shown->second);
        return frames;
    }

    void read_tag(Json tag, std::vector<std::size_t> frames) {
        PackedClip clip{.name = tag.at("name").string(),
                        .frames = std::move(frames),
                        .data = tag.find("data").string_or("")};

        const std::string direction = tag.find("direction").string_or("forward");
        clip.direction = direction_named(direction).value_or(ClipDirection::forward);
        if (!direction_named(direction))
            warn("the direction " + in_quotes(direction) + " is not supported, and plays forward");

        const double repeat = loose_number(tag.find("repeat"), 0);
        if (repeat < 0 || repeat > INT32_MAX || repeat != std::floor(repeat))
            tag.at("repeat").fail("must be a whole number, zero or more");
        if (repeat > 0) clip.passes = static_cast<int>(repeat);
        add_clip(std::move(clip), tag);
    }

    void read_animations(Json animations) {
        if (!animations) return;
        std::unordered_map<std::string_view, std::size_t> by_name;
        for (std::size_t at = 0; at < sheet_.frames.size(); ++at)
            by_name.try_emplace(sheet_.frames[at].frame.name, at);
        const bool has_siblings = !file_.root().find("meta").find("related_multi_packs").items().empty();

        for (const auto& [name, list] : animations.members()) {
            PackedClip clip{std::string(name)};
            const std::vector<Json> items = list.items();
            for (const Json item : items) {
                if (const auto found = by_name.find(item.string()); found != by_name.end()) {
                    clip.frames.push_back(found->second);
                } else if (!has_siblings) {
                    item.fail("the sheet has no frame named " + in_quotes(item.string()));
                }
            }
            if (items.empty() || clip.frames.size() < items.size()) {
                warn("animation " + in_quotes(name) + " is left out, since " +
                     (items.empty() ? "it has no frames" : "it has frames in another sheet"));
            } else {
                add_clip(std::move(clip), list);
            }
        }
    }

    void add_clip(PackedClip clip, Json where) {
        for (const std::size_t at : clip.frames) {
            count_entries(1, where);
            for (const FramePoint& point : sheet_.frames[at].frame.points)
                count_entries(weight_of(point.name), where);
        }
        clip.name = unique(clip_names_, clip.name, "clip");
        sheet_.clips.push_back(std::move(clip));
    }

    const JsonFile& file_;
    double default_duration_;
    Warnings& warnings_;
    SheetFile sheet_;
    std::multimap<std::size_t, std::size_t> by_sprite_frame_;  // the file's frames
    Names clip_names_, slice_names_;
    std::size_t entries_ = 0;
};

}  // namespace

bool holds_frames(Json root) {
    return root.is_object() && (root.find("frames") || root.find("textures").is_array());
}

SheetFile read_sheet_file(const JsonFile& file, double default_duration, Warnings& warnings) {
    return SheetReader(file, default_duration, warnings).read();
}

}  // namespace strata::detail
