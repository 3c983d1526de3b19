#include "text/markup.hpp"

#include "base/scratch.hpp"
#include "base/utf8.hpp"
#include "text/fonts.hpp"
#include "text/graphemes.hpp"

#include <strata/text.hpp>

#include <array>
#include <charconv>

namespace strata::detail {
namespace {

constexpr char32_t object_code = 0xFFFC;
constexpr std::string_view escaped_bracket = "[lb]";
constexpr double usual_wave = 2, usual_shake = 1, furthest_motion = 1000;

// As in CSS, but for its dark green.
constexpr std::array<std::pair<std::string_view, Color>, 15> color_names{{
    {"black", {0, 0, 0}},
    {"blue", {0, 0, 255}},
    {"brown", {165, 42, 42}},
    {"cyan", {0, 255, 255}},
    {"gold", {255, 215, 0}},
    {"gray", {128, 128, 128}},
    {"green", {0, 255, 0}},
    {"grey", {128, 128, 128}},
    {"magenta", {255, 0, 255}},
    {"orange", {255, 165, 0}},
    {"pink", {255, 192, 203}},
    {"purple", {128, 0, 128}},
    {"red", {255, 0, 0}},
    {"white", {255, 255, 255}},
    {"yellow", {255, 255, 0}},
}};

std::optional<std::uint32_t> whole_number(std::string_view digits, int base) {
    std::uint32_t number = 0;
    const char* const first = std::to_address(digits.begin());
    const auto [end, error] = std::from_chars(first, first + digits.size(), number, base);
    return error == std::errc{} && end == first + digits.size() ? std::optional{number} : std::nullopt;
}

std::optional<Color> color_called(std::string_view value) {

    for (const auto& [name, color] : color_names) {
        if (name == value) return color;
    }
    if (!value.starts_with('#')) return std::nullopt;
    const std::size_t digits = value.size() - 1;
    const std::optional<std::uint32_t> number = whole_number(value.substr(1), 16);
    if (!number || (digits != 3 && digits != 4 && digits != 6 && digits != 8)) return std::nullopt;
    const std::size_t each = digits > 4 ? 2 : 1;
    const auto channel = [&](std::size_t index) {
        if (index * each == digits) return std::uint8_t{255};
        const std::uint32_t bits = *number >> (4 * (digits - (index + 1) * each));
        return static_cast<std::uint8_t>(each == 2 ? bits & 0xFF : (bits & 0xF) * 0x11);
    };
    return Color{channel(0), channel(1), channel(2), channel(3)};
}

// Digits, perhaps with a point among them.
std::optional<double> distance_called(std::string_view value) {
    const std::size_t point = value.find('.');
    const std::string_view decimals = point == std::string_view::npos ? "0" : value.substr(point + 1);
    const auto whole = whole_number(value.substr(0, point), 10), part = whole_number(decimals, 10);
    if (!whole || !part) return std::nullopt;
    double fraction = *part;
    for (std::size_t digit = 0; digit < decimals.size(); ++digit) fraction /= 10;
    return *whole + fraction <= furthest_motion ? std::optional{*whole + fraction} : std::nullopt;
}

// Each kind of tag nests by itself, so tags of two kinds may close in either order.
template <class Value> class OpenTags {
public:
    Value innermost(const Value& otherwise) const { return values_.empty() ? otherwise : values_.back(); }
    // These return false, and do nothing, for a broken tag.
    template <class Given> bool open(const std::optional<Given>& value) {
        if (value) values_.emplace_back(*value);
        return value.has_value();
    }
    bool close() {
        if (values_.empty()) return false;
        values_.pop_back();
        return true;
    }

private:
    Scratch<Value> values_;
};

class TagReader {
public:
    TagReader(Engine* engine, const Font* font) : engine_(engine), font_(font) {}

    TextLook look() const {
        return {fonts_.innermost(font_), colors_.innermost({}), waves_.innermost(0), shakes_.innermost(0)};
    }

    // Takes what lies between the brackets. False if that opens or closes nothing.
    bool obey(std::string_view tag) {
        if (tag == "/color") return colors_.close();
        if (tag == "/font") return fonts_.close();
        if (tag == "/wave") return waves_.close();
        if (tag == "/shake") return shakes_.close();
        if (tag == "wave") return waves_.open(std::optional{usual_wave});
        if (tag == "shake") return shakes_.open(std::optional{usual_shake});
        if (const auto value = value_of(tag, "color=")) return colors_.open(color_called(*value));
        if (const auto value = value_of(tag, "font=")) return fonts_.open(font_called(*value));
        if (const auto value = value_of(tag, "wave=")) return waves_.open(distance_called(*value));
        if (const auto value = value_of(tag, "shake=")) return shakes_.open(distance_called(*value));
        return false;
    }

    // Null if the tag shows none.
    const TextIcon* icon(std::string_view tag) const {
        static const TextIcon unknown;
        const auto name = value_of(tag, "icon=");
        if (!name) return nullptr;
        return engine_ == nullptr ? &unknown : find_icon(*engine_, *name);
    }

private:
    static std::optional<std::string_view> value_of(std::string_view tag, std::string_view key) {
        return tag.starts_with(key) ? std::optional{tag.substr(key.size())} : std::nullopt;
    }

    std::optional<const Font*> font_called(std::string_view name) const {
        if (engine_ == nullptr) return font_;
        const Font* const font = find_font(*engine_, name);
        return font != nullptr ? std::optional{font} : std::nullopt;
    }

    Engine* engine_;
    const Font* font_;
    OpenTags<std::optional<Color>> colors_;
    OpenTags<const Font*> fonts_;
    OpenTags<double> waves_, shakes_;
};

// What lies between the brackets that a text starts with; empty if it starts with none.
std::string_view tag_at_front(std::string_view text) {
    if (text.front() != '[') return {};
    const std::size_t end = text.find_first_of("[]", 1);
    return end != std::string_view::npos && text[end] == ']' ? text.substr(1, end - 1) : std::string_view{};
}

}  // namespace

void read_text(std::string_view text, bool markup, Engine* engine, std::vector<TextLook>& looks,
               FunctionRef<void(const SourceCode&)> take) {
    std::optional<TagReader> tags;
    if (markup) tags.emplace(engine, looks.front().font);
    GraphemeBreaker breaker;
    for (std::string_view rest = text; !rest.empty();) {
        SourceCode next{.first_byte = text.size() - rest.size()};
        const std::string_view tag = tags ? tag_at_front(rest) : std::string_view{};
        const TextIcon* const icon = tags && !tag.empty() ? tags->icon(tag) : nullptr;
        if (tags && !tag.empty() && tags->obey(tag)) {
            rest.remove_prefix(tag.size() + 2);
            looks.push_back(tags->look());
            continue;
        }
        if (icon != nullptr || (tags && rest.starts_with(escaped_bracket))) {
            rest.remove_prefix(tag.size() + 2);
            next.code = icon != nullptr ? object_code : '[';
        } else {
            next.code = take_code_point(rest).value_or(replacement_code);
        }
        next.end_byte = text.size() - rest.size();
        next.look = static_cast<std::uint32_t>(looks.size() - 1);
        if (icon == nullptr) {
            next.starts_character = breaker.starts_character(next.code);
        } else {
            // Nothing joins an icon, and what follows it goes on with the look that came before.
            breaker = {};
            next.starts_character = true;
            const TextLook around = looks.back();
            looks.insert(looks.end(), 2, around);
            looks[++next.look].icon = icon;
        }
        take(next);
    }
}

}  // namespace strata::detail

std::string strata::escape_markup(std::string_view text) {
    std::string escaped;
    for (const char byte : text)
        escaped += byte == '[' ? detail::escaped_bracket : std::string_view(&byte, 1);
    return escaped;
}
