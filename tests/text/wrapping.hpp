// Lines that must break alike with and without strata::ttf.
#pragma once

#include "support/checks.hpp"

#include <strata/text.hpp>

namespace strata::test {

// The text with a '|' wherever it wraps.
inline std::string wrapped(const Font& font, std::string_view text, double width) {
    const Text set(text, {.font = &font});
    const Rect box{{0, 0}, {width, 0}};
    std::string lines;
    for (std::size_t at = 0, last = 0; at < text.size(); last = std::exchange(at, next_character(text, at))) {
        if (set.caret_at(at, box).min.y > set.caret_at(last, box).min.y) lines += '|';
        lines += text.substr(at, next_character(text, at) - at);
    }
    return lines;
}

// All of the font's characters are to be equally wide, and the box holds five.
inline void check_east_asian_wrapping(const Font& font, double width) {
    for (const std::string expected :
         {"山山山山山|山山", "山山山山|山。山山", "山山山山|「山」山", "山山山|山。」山", "山山山山|ちょっと",
          "山山山山|コーヒー", "山山山山|山！山", "山山山山|人々", "A 山山山|山山山山山", "山山山|AAA山",
          "AAAA|A。", "山山山山|山,山", "。。。。。|。", "A |AAA !", "山山山山|山\u3099。"}) {
        std::string text = expected;
        std::erase(text, '|');
        CHECK(wrapped(font, text, width) == expected);
    }
}

}  // namespace strata::test
