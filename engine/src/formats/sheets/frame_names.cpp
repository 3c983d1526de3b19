#include "formats/sheets/frame_names.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>

namespace strata::detail {

namespace {

struct FrameName {
    std::string_view whole;   // without the extension
    std::string_view series;  // and without the number, which the only frame of a series lacks
    std::size_t number = 0;
};

std::optional<FrameName> split_frame_name(std::string_view name) {
    if (!name.ends_with(".aseprite") && !name.ends_with(".ase")) return std::nullopt;
    const std::string_view whole = name.substr(0, name.rfind('.'));
    const std::size_t space = whole.rfind(' ');
    const std::string_view digits = whole.substr(space == std::string_view::npos ? whole.size() : space + 1);
    std::uint32_t number = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (problem != std::errc{} || end != digits.data() + digits.size()) return FrameName{whole, whole};
    return FrameName{whole, whole.substr(0, space), number};
}

std::optional<std::string_view> tag_in(std::string_view series) {
    const std::size_t mark = series.find(" #");
    return mark == std::string_view::npos ? std::nullopt : std::optional(series.substr(mark + 2));
}

// Nothing unless every frame names a tag. Tags of one name take their series in order.
std::optional<SpriteFrames> trace_by_tag(std::vector<FrameName> names, std::span<const TagSpan> tags) {
    std::map<std::string_view, std::deque<std::size_t>> waiting;
    for (std::size_t at = 0; at < tags.size(); ++at) waiting[tags[at].name].push_back(at);

    SpriteFrames traced{{}, std::vector<std::vector<std::size_t>>(tags.size())};
    const TagSpan* tag = nullptr;
    std::size_t index = 0;  // of that tag
    for (std::size_t at = 0; at < names.size(); ++at) {
        // The only frame of the tag "walk 2" is named as frame 2 of "walk" would be.
        FrameName& name = names[at];
        const bool follows =
            at > 0 && name.series == names[at - 1].series && name.number > names[at - 1].number;
        const bool fits = follows && tag != nullptr && name.number <= tag->last - tag->first;
        const auto single = waiting.find(tag_in(name.whole).value_or(""));
        if (!fits && single != waiting.end() && name.whole != name.series) name = {name.whole, name.whole};

        const std::optional<std::string_view> written = tag_in(name.series);
        const auto named = written ? waiting.find(*written) : waiting.end();
        if (named == waiting.end()) return std::nullopt;
        if (!follows || name.series != names[at - 1].series) {
            tag = nullptr;
            if (!named->second.empty()) {
                index = named->second.front();
                tag = &tags[index];
                named->second.pop_front();
            }
        }
        traced.shown.push_back(tag != nullptr ? tag->first + name.number : SIZE_MAX);
        if (tag != nullptr) traced.by_tag[index].push_back(at);
        if (tag == nullptr || name.number + 1 != traced.by_tag[index].size()) traced.uncertain = true;
    }
    return traced;
}

}  // namespace

SpriteFrames trace_frames(std::span<const std::string_view> names, std::span<const TagSpan> tags) {
    SpriteFrames in_order;
    std::vector<FrameName> split;
    for (const std::string_view name : names) {
        in_order.shown.push_back(in_order.shown.size());
        if (const std::optional<FrameName> parts = split_frame_name(name)) split.push_back(*parts);
    }
    if (split.size() < names.size() || split.empty()) return in_order;
    if (std::optional<SpriteFrames> traced = trace_by_tag(split, tags)) return std::move(*traced);

    if (split.size() == 1) return in_order;  // whose name has no number

    // A custom format may count from 1, and a tool may have sorted the keys of a hash as text.
    const std::size_t start = std::ranges::count(split, 0U, &FrameName::number) > 0 ? 0 : 1;
    SpriteFrames by_number;
    for (const FrameName& name : split) by_number.shown.push_back(name.number - start);
    std::vector<std::size_t> sorted = by_number.shown;
    std::ranges::sort(sorted);
    const bool one_series =
        std::ranges::count(split, split.front().series, &FrameName::series) == std::ssize(split);
    if (one_series && sorted == in_order.shown) return by_number;
    in_order.uncertain = true;
    return in_order;
}

}  // namespace strata::detail
