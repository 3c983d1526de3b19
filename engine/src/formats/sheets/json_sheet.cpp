// The JSON that Aseprite and TexturePacker export.
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "formats/sheets/sheet_builder.hpp"

#include <algorithm>
#include <unordered_map>

namespace strata::detail {

namespace {

SheetPlace place_of(Json value) {
    return [value] { return value.place(); };
}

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

Borders borders_of(Json center, glm::ivec2 whole) {
    return borders_around(xy_of(center), wh_of(center), whole);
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

std::size_t frame_number(Json value) {
    if (value.integer() < 0) value.fail("must not be negative");
    return static_cast<std::size_t>(value.integer());
}

void read_json_trim(Json json, PackedFrame& packed) {
    const Json kept = json.find("spriteSourceSize");
    const Json whole = json.find("sourceSize");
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
    if (json.find("trimmed").boolean_or(true)) {
        if (kept) frame.offset = xy_of(kept);
        if (whole) frame.source_size = wh_of(whole);
    }
    // A frame that fills its source has no offset: Aseprite's Split Grid gives the cell's place there.
    if (frame.source_size == packed.size) frame.offset = {};
}

class JsonSheetReader {
public:
    JsonSheetReader(Json root, const SheetReading& reading) : root_(root), builder_(reading) {}

    SheetFile read() {
        const Json meta = root_.find("meta");
        if (root_.find("textures")) {
            for (const Json page : root_.at("textures").items()) read_page(page, page.at("frames"));
        } else {
            read_page(meta, root_.at("frames"));
        }
        if (!meta.find("related_multi_packs").items().empty())
            builder_.warn("related_multi_packs is not followed; load each of those sheets too");

        read_tags_and_slices(meta);
        read_animations(root_.find("animations"));
        return builder_.finish();
    }

private:
    void read_page(Json json, Json frames) {
        const Json image = json.find("image"), size = json.find("size");
        SheetPage page{place_of(image ? image : root_)};
        if (image) page.image = image.string();
        if (size) page.size = {size.at("w").integer(), size.at("h").integer()};
        builder_.start_page(std::move(page));
        builder_.set_scale(loose_number(json.find("scale"), 1));
        if (frames.is_object()) {
            for (const auto& [name, frame] : frames.members()) read_frame(frame, std::string(name));
        } else {
            for (const Json frame : frames.items()) read_frame(frame, frame.find("filename").string_or(""));
        }
    }

    void read_frame(Json json, std::string name) {
        PackedFrame packed{.place = place_of(json.at("frame")),
                           .corner = xy_of(json.at("frame"), 0),
                           .size = wh_of(json.at("frame")),
                           .turns = json.find("rotated").boolean_or(false) ? 1 : 0};
        SheetFrame& frame = packed.frame;
        frame.name = std::move(name);
        read_json_trim(json, packed);
        if (const Json pivot = json.find("pivot") ? json.find("pivot") : json.find("anchor"))
            frame.origin = pivot_of(pivot);
        if (const Json center = json.find("scale9Borders"))
            frame.borders = borders_of(center, frame.source_size);
        if (const Json sides = json.find("borders")) {
            frame.borders = {pixel_length(sides.at("left"), 0), pixel_length(sides.at("top"), 0),
                             pixel_length(sides.at("right"), 0), pixel_length(sides.at("bottom"), 0)};
        }
        if (json.find("vertices"))
            builder_.warn("polygon packing is not supported, so a frame may show parts of its neighbours");
        const Json duration = json.find("duration");
        if (duration.number_or(0) < 0) duration.fail("must not be negative");
        builder_.add_frame(std::move(packed), duration ? std::optional(duration.number()) : std::nullopt);
    }

    void read_tags_and_slices(Json meta) {
        const std::vector<Json> tags = meta.find("frameTags").items(), slices = meta.find("slices").items();
        std::vector<std::string_view> names;
        names.reserve(builder_.frames().size());
        for (const PackedFrame& packed : builder_.frames()) names.emplace_back(packed.frame.name);
        std::vector<TagSpan> spans;
        for (const Json tag : tags) {
            spans.push_back(
                {tag.at("name").string(), frame_number(tag.at("from")), frame_number(tag.at("to"))});
            if (spans.back().last < spans.back().first) tag.fail("\"to\" comes before \"from\"");
        }
        const Json app = meta.find("app");
        const SpriteFrames traced =
            trace_frames(names, spans, app.is_string() && app.string().find("aseprite") != std::string::npos);
        if (traced.uncertain && !(tags.empty() && slices.empty())) {
            builder_.warn(
                "the frames' names show gaps, or several layers or sprites, so tags and slices may miss "
                "their frames; export one sprite without Ignore Empty and Split Layers");
        }
        builder_.number_frames(traced);
        for (const Json slice : slices) read_slice(slice);
        for (std::size_t at = 0; at < tags.size(); ++at)
            read_tag(tags[at], traced.by_tag.empty() ? builder_.frames_of(spans[at]) : traced.by_tag[at]);
    }

    void read_slice(Json json) {
        std::map<std::size_t, SliceKey> keys;
        for (const Json written : json.find("keys").items()) {
            SliceKey key{xy_of(written.at("bounds")), wh_of(written.at("bounds"))};
            if (const Json center = written.find("center")) key.borders = borders_of(center, key.size);
            if (const Json pivot = written.find("pivot")) key.pivot = pivot_of(pivot);
            keys[frame_number(written.at("frame"))] = key;
        }
        builder_.add_slice(json.at("name").string(), json.find("data").string_or(""), keys, place_of(json));
    }

    void read_tag(Json tag, std::vector<std::size_t> frames) {
        PackedClip clip{.name = tag.at("name").string(),
                        .frames = std::move(frames),
                        .data = tag.find("data").string_or("")};

        const std::string direction = tag.find("direction").string_or("forward");
        clip.direction = direction_named(direction).value_or(ClipDirection::forward);
        if (!direction_named(direction))
            builder_.warn("the direction " + in_quotes(direction) + " is not supported, and plays forward");

        const double repeat = loose_number(tag.find("repeat"), 0);
        if (repeat < 0 || repeat > INT32_MAX || repeat != std::floor(repeat))
            tag.at("repeat").fail("must be a whole number, zero or more");
        if (repeat > 0) clip.passes = static_cast<int>(repeat);
        builder_.add_clip(std::move(clip), place_of(tag));
    }

    void read_animations(Json animations) {
        if (!animations) return;
        std::unordered_map<std::string_view, std::size_t> by_name;
        for (std::size_t at = 0; at < builder_.frames().size(); ++at)
            by_name.try_emplace(builder_.frames()[at].frame.name, at);
        const bool has_siblings = !root_.find("meta").find("related_multi_packs").items().empty();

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
                builder_.warn("animation " + in_quotes(name) + " is left out, since " +
                              (items.empty() ? "it has no frames" : "it has frames in another sheet"));
            } else {
                builder_.add_clip(std::move(clip), place_of(list));
            }
        }
    }

    Json root_;
    SheetBuilder builder_;
};

}  // namespace

bool holds_frames(Json root) {
    return root.is_object() && (root.find("frames") || root.find("textures").is_array());
}

SheetFile read_json_sheet(const JsonFile& file, const SheetReading& reading) {
    if (!holds_frames(file.root()))
        file.root().fail("\"frames\" is missing" + file_kind(file.path()).remark());
    return JsonSheetReader(file.root(), reading).read();
}

}  // namespace strata::detail
