// The text atlas of libGDX and Spine, in its old form and in that of libGDX 1.9.13. It is a list of entries,
// each a name with "key: values" below it. An entry is a picture, or a region of the last picture.
#include "base/check.hpp"
#include "base/utf8.hpp"
#include "formats/sheets/sheet_builder.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace strata::detail {

namespace {

constexpr std::array<std::string_view, 8> region_keys{"bounds", "xy",     "offsets", "offset",
                                                      "orig",   "rotate", "index",   "split"};
constexpr std::array<std::string_view, 6> page_keys{"size", "format", "filter", "repeat", "pma", "scale"};

struct AtlasField {
    SheetPlace place;
    std::string_view key, value;

    [[noreturn]] void expect(const std::string& what) const {
        fail_in(place, in_quotes(key) + " must be " + what + ", but is " + in_quotes(value.substr(0, 80)));
    }

    template <std::size_t count> std::array<int, count> numbers() const {
        std::array<int, count> all{};
        std::string_view rest = value;
        for (int& number : all) {
            const std::size_t comma =
                &number == &all.back() ? rest.size() : std::min(rest.find(','), rest.size());
            const std::string_view digits = trimmed(rest.substr(0, comma));
            const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
            if (problem != std::errc{} || end != digits.data() + digits.size())
                expect(count == 1 ? "a whole number"
                                  : std::to_string(count) + " whole numbers with commas between");
            rest.remove_prefix(std::min(comma + 1, rest.size()));
        }
        return all;
    }

    glm::ivec2 pixels(int x, int y, int least = 0) const {
        if (std::min(x, y) < least) expect("at least " + std::to_string(least));
        if (std::max(x, y) > max_frame_side)
            fail_in(place, "the limit is " + std::to_string(max_frame_side) + " pixels",
                    ErrorCode::limit_exceeded);
        return {x, y};
    }
    glm::ivec2 pixels(int least = 0) const {
        const auto [x, y] = numbers<2>();
        return pixels(x, y, least);
    }
};

struct AtlasEntry {
    SheetPlace place;
    std::string_view name;
    bool after_blank = false;
    std::vector<AtlasField> fields{};  // only those that are read

    const AtlasField* find(std::string_view key) const {
        const auto found = std::ranges::find(fields, key, &AtlasField::key);
        return found != fields.end() ? &*found : nullptr;
    }
    // libGDX goes by the blank line alone, which an editor may have added or removed.
    bool is_page() const {
        const auto has = [&](std::string_view key) { return find(key) != nullptr; };
        return std::ranges::none_of(region_keys, has) &&
               (after_blank || has("format") || has("filter") || has("repeat"));
    }
};

// libGDX gives the degrees counter-clockwise.
int clockwise_turns(const AtlasField& field) {
    constexpr std::array<std::pair<std::string_view, int>, 6> known{
        {{"false", 0}, {"0", 0}, {"true", 3}, {"90", 3}, {"180", 2}, {"270", 1}}};
    for (const auto& [word, turns] : known) {
        if (field.value == word) return turns;
    }
    field.expect("true, false, 0, 90, 180 or 270");
}

class AtlasReader {
public:
    explicit AtlasReader(const SheetReading& reading) : path_(reading.path), builder_(reading) {}

    SheetFile read(std::string_view text) {
        text = without_bom(text);
        for (std::size_t number = 1; !text.empty(); ++number) {
            const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
            text.remove_prefix(line.size());
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
            read_line(trimmed(line), [&path = path_, number] {
                return path_text(path) + ": line " + std::to_string(number);
            });
        }
        close_entry();
        add_clips();
        return builder_.finish();
    }

private:
    void read_line(std::string_view line, const SheetPlace& place) {
        const bool after_blank = std::exchange(after_blank_, line.empty());
        if (line.empty()) return;
        if (find_malformed_utf8(line)) fail_in(place, "the text is not UTF-8");
        const std::size_t colon = line.find(':');
        const bool has_drive = colon == 1 && line.find_first_of("/\\") == 2;
        if (colon == std::string_view::npos || has_drive) {
            const bool is_first = !entry_;
            close_entry();
            entry_ = {place, line, after_blank || is_first};
            return;
        }
        const std::string_view key = trimmed(line.substr(0, colon));
        // Fields before the first name are a header. Others that are unknown are the game's own.
        if (!entry_ || std::ranges::count(region_keys, key) + std::ranges::count(page_keys, key) == 0) return;
        if (entry_->find(key) != nullptr) {
            fail_in(place, in_quotes(entry_->name) + " has " + in_quotes(key) +
                               " twice; a region's name is missing, or has a colon");
        }
        entry_->fields.push_back({place, key, trimmed(line.substr(colon + 1))});
    }

    void close_entry() {
        if (!entry_) return;
        if (entry_->is_page()) return read_page(*entry_);
        if (!has_page_) fail_in(entry_->place, "the atlas must start with the name of a picture");
        read_region(*entry_);
    }

    void read_page(const AtlasEntry& entry) {
        SheetPage page{entry.place, std::string(entry.name)};
        // Old versions of Spine write a size of zero.
        if (const AtlasField* size = entry.find("size"); size != nullptr && size->pixels() != glm::ivec2())
            page.size = size->pixels();
        if (const AtlasField* pma = entry.find("pma")) {
            if (pma->value != "true" && pma->value != "false") pma->expect("true or false");
            page.premultiplied = pma->value == "true";
        }
        if (const AtlasField* scale = entry.find("scale")) {
            const std::optional<double> number = parse_number(scale->value);
            if (!number) scale->expect("a number");
            builder_.set_scale(*number);
        }
        builder_.start_page(std::move(page));
        has_page_ = true;
    }

    void read_region(const AtlasEntry& entry) {
        PackedFrame packed{entry.place};
        const AtlasField *corner = entry.find("xy"), *size = entry.find("size");
        if (const AtlasField* bounds = entry.find("bounds")) {
            const auto [x, y, width, height] = bounds->numbers<4>();
            packed.corner = bounds->pixels(x, y);
            packed.size = bounds->pixels(width, height);
        } else if (corner != nullptr && size != nullptr) {
            packed.corner = corner->pixels();
            packed.size = size->pixels();
        } else {
            fail_in(entry.place, "region " + in_quotes(entry.name.substr(0, 80)) +
                                     R"( has neither "bounds" nor "xy" and "size")");
        }
        if (const AtlasField* rotate = entry.find("rotate")) packed.turns = clockwise_turns(*rotate);
        read_trim(entry, packed);

        SheetFrame& frame = packed.frame;
        frame.name = entry.name;
        if (const AtlasField* index = entry.find("index")) frame.index = std::max(index->numbers<1>()[0], -1);
        if (const AtlasField* split = entry.find("split")) {
            const auto [left, right, top, bottom] = split->numbers<4>();
            const glm::ivec2 before = split->pixels(left, top), after = split->pixels(right, bottom);
            frame.borders = {before.x, before.y, after.x, after.y};
        }
        builder_.add_frame(std::move(packed));
    }

    static void read_trim(const AtlasEntry& entry, PackedFrame& packed) {
        glm::ivec2 offset{}, whole{};
        if (const AtlasField* field = entry.find("offset")) offset = field->pixels(-max_frame_side);
        if (const AtlasField* field = entry.find("orig")) whole = field->pixels();
        if (const AtlasField* field = entry.find("offsets")) {
            const auto [x, y, width, height] = field->numbers<4>();
            offset = field->pixels(x, y, -max_frame_side);
            whole = field->pixels(width, height);
        }
        if (whole == glm::ivec2()) whole = packed.size;
        if (std::int64_t{whole.x} * whole.y > max_frame_pixels)
            fail_in(entry.place, "the limit is " + std::to_string(max_frame_pixels) + " pixels",
                    ErrorCode::limit_exceeded);
        packed.frame.source_size = whole;
        packed.frame.offset = {offset.x, whole.y - packed.size.y - offset.y};  // the file's y runs up
    }

    // As libGDX's findRegions: the regions of a name by their indices, and then any that has none.
    void add_clips() {
        const std::vector<PackedFrame>& frames = builder_.frames();
        std::vector<PackedClip> clips;
        std::unordered_map<std::string_view, std::size_t> by_name;
        for (std::size_t at = 0; at < frames.size(); ++at) {
            const auto [entry, is_new] = by_name.try_emplace(frames[at].frame.name, clips.size());
            if (is_new) clips.push_back({frames[at].frame.name});
            clips[entry->second].frames.push_back(at);
        }
        for (PackedClip& clip : clips) {
            std::ranges::stable_sort(clip.frames, {}, [&](std::size_t at) {
                return static_cast<unsigned>(frames[at].frame.index);
            });
            const SheetPlace& place = frames[clip.frames.front()].place;
            builder_.add_clip(std::move(clip), place);
        }
    }

    const std::filesystem::path& path_;
    SheetBuilder builder_;
    std::optional<AtlasEntry> entry_;
    bool after_blank_ = false;
    bool has_page_ = false;
};

}  // namespace

SheetFile read_atlas_sheet(std::string_view text, const SheetReading& reading) {
    return AtlasReader(reading).read(text);
}

}  // namespace strata::detail
