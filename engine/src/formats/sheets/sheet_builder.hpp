// The rules that sheets of every format share: names, limits, and how tags and slices find their frames.
#pragma once

#include "formats/sheets/frame_names.hpp"
#include "formats/sheets/sheet_file.hpp"

#include <unordered_map>

namespace strata::detail {

// A slice from some frame on. One with no size hides it.
struct SliceKey {
    glm::ivec2 corner{}, size{};
    std::optional<Borders> borders{};
    std::optional<Vec2> pivot{};
};

// What lies around a nine-patch's centre.
Borders borders_around(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole);

// Takes each page with its frames, and then the rest.
class SheetBuilder {
public:
    explicit SheetBuilder(const SheetReading& reading) : reading_(reading) {}

    void warn(const std::string& message) { reading_.warnings.add(reading_.path, message); }
    const std::vector<PackedFrame>& frames() const { return sheet_.frames; }

    // It is kept only if a frame follows.
    void start_page(SheetPage page) { next_page_ = std::move(page); }
    void add_frame(PackedFrame packed, std::optional<double> milliseconds = {});
    void set_scale(double scale) { sheet_.scale = scale; }

    // Says which of the sprite's frames the sheet's show, before tags and slices are added.
    void number_frames(const SpriteFrames& traced);
    // The keys go by the sprite's frames.
    void add_slice(const std::string& wanted, const std::string& data,
                   const std::map<std::size_t, SliceKey>& keys, const SheetPlace& place);
    // What the sheet has of a tag's frames.
    std::vector<std::size_t> frames_of(const TagSpan& tag);
    // One that has no frames is left out.
    void add_clip(PackedClip clip, const SheetPlace& place);

    SheetFile finish();

private:
    using Names = std::unordered_map<std::string, int>;  // the last number that was put after each

    void count_entries(std::size_t count, const SheetPlace& place);
    std::string unique(Names& names, const std::string& wanted, const std::string& kind);

    const SheetReading& reading_;
    SheetFile sheet_;
    std::optional<SheetPage> next_page_;
    std::multimap<std::size_t, std::size_t> by_sprite_frame_;  // the file's frames
    std::multimap<std::size_t, std::size_t> first_layer_;      // those of them that tags play
    Names clip_names_, slice_names_;
    std::size_t entries_ = 0;
};

}  // namespace strata::detail
