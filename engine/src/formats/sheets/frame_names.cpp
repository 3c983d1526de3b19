#include "formats/sheets/frame_names.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>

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

// The numbers of names that differ in nothing else, whatever their format.
std::optional<std::vector<std::size_t>> numbers_in_series(std::span<const std::string_view> names) {
    constexpr std::string_view digits = "0123456789";
    std::vector<std::size_t> numbers;
    std::pair<std::string_view, std::string_view> around;
    for (const std::string_view name : names) {
        const std::size_t end = name.find_last_of(digits) + 1;
        const std::size_t start = name.substr(0, end).find_last_not_of(digits) + 1;
        std::uint32_t number = 0;
        if (std::from_chars(name.data() + start, name.data() + end, number).ec != std::errc{})
            return std::nullopt;
        const std::pair own(name.substr(0, start), name.substr(end));
        if (!numbers.empty() && own != around) return std::nullopt;
        around = own;
        numbers.push_back(number);
    }
    return numbers;
}

// A tool may have sorted the keys of a hash as text. Ignore Empty leaves gaps, even at the start, whereas a
// custom format may count from 1. Only the tags tell those two apart, since none reaches past the sprite.
std::optional<SpriteFrames> trace_by_number(std::vector<std::size_t> numbers, std::span<const TagSpan> tags) {
    const std::set<std::size_t> sorted(numbers.begin(), numbers.end());
    if (sorted.size() < numbers.size()) return std::nullopt;
    const std::size_t lowest = *sorted.begin(), highest = *sorted.rbegin();
    const std::size_t tagged = tags.empty() ? 0 : std::ranges::max(tags, {}, &TagSpan::last).last + 1;
    if (!tags.empty() && lowest > tagged) return std::nullopt;  // they count something else

    const bool has_gaps = highest - lowest >= sorted.size();
    const bool counts_from_1 = lowest == 1 && (has_gaps ? tagged == highest : tagged <= highest);
    for (std::size_t& number : numbers) number -= counts_from_1 ? 1U : 0U;
    return SpriteFrames{.shown = std::move(numbers),
                        .uncertain = counts_from_1 && !tags.empty() && tagged < highest};
}

// Split Layers exports one layer after another, each as "<title> (<layer>)".
std::optional<SpriteFrames> trace_by_layer(const std::vector<FrameName>& names) {
    const std::string_view first = names.front().series, title = first.substr(0, first.find(" (") + 2);
    SpriteFrames traced{.first_layer_size = 0, .uncertain = true};
    for (const FrameName& name : names) {
        if (!title.ends_with(" (") || !name.series.starts_with(title) || !name.series.ends_with(')'))
            return std::nullopt;
        if (name.series == first && traced.first_layer_size == traced.shown.size()) ++traced.first_layer_size;
        traced.shown.push_back(name.number);
    }
    return traced;
}

}  // namespace

SpriteFrames trace_frames(std::span<const std::string_view> names, std::span<const TagSpan> tags,
                          bool is_aseprites) {
    SpriteFrames in_order;
    std::vector<FrameName> split;
    for (const std::string_view name : names) {
        in_order.shown.push_back(in_order.shown.size());
        if (const std::optional<FrameName> parts = split_frame_name(name)) split.push_back(*parts);
    }
    if (names.empty()) return in_order;
    const bool is_default = split.size() == names.size();
    std::optional<SpriteFrames> traced = is_default ? trace_by_tag(split, tags) : std::nullopt;
    if (!traced && names.size() == 1) return in_order;  // whose name has no number

    if (!traced && (is_default || is_aseprites)) {
        if (auto numbers = numbers_in_series(names)) traced = trace_by_number(std::move(*numbers), tags);
    }
    if (!traced && is_default) traced = trace_by_layer(split);
    in_order.uncertain = is_default;
    return traced ? std::move(*traced) : in_order;
}

}  // namespace strata::detail
