// What a reader takes for one character.
#include "text/graphemes.hpp"

#include "base/utf8.hpp"

#include <strata/text.hpp>

namespace strata {

using namespace detail;

namespace {

bool extends(GraphemeClass kind) {
    using enum GraphemeClass;
    return kind == mark || kind == nukta || kind == virama || kind == joiner;
}

bool stands_alone(GraphemeClass kind) {
    using enum GraphemeClass;
    return kind == control || kind == carriage_return || kind == line_feed;
}

// Calls `go_on` with each byte after `from` at which a character starts, until it returns false.
template <class Fn> void each_character_after(std::string_view text, std::size_t from, const Fn& go_on) {
    GraphemeBreaker breaker;
    for (std::string_view rest = text.substr(from); !rest.empty();) {
        const std::size_t at = text.size() - rest.size();
        const bool starts = breaker.starts_character(take_code_point(rest).value_or(replacement_code));
        if (starts && at > from && !go_on(at)) return;
    }
}

// The last code point before a byte that makes all earlier ones irrelevant to what follows it.
std::size_t anchor_before(std::string_view text, std::size_t byte) {
    while (byte > 0) {
        std::string_view rest = text.substr(--byte);
        if ((static_cast<unsigned char>(rest.front()) & 0xC0) == 0x80) continue;
        const GraphemeClass kind = grapheme_class(take_code_point(rest).value_or(replacement_code));
        if (!extends(kind) && kind != GraphemeClass::flag_letter) break;
    }
    return byte;
}

// Of the character that a byte is part of.
std::size_t character_start(std::string_view text, std::size_t byte) {
    std::size_t start = 0;
    while (byte > 0 && start == 0) {
        const std::size_t anchor = anchor_before(text, byte);
        constexpr std::size_t longest_code = 4;
        each_character_after(text.substr(0, byte + longest_code), anchor, [&](std::size_t at) {
            if (at <= byte) start = at;
            return at < byte;
        });
        byte = anchor;
    }
    return start;
}

}  // namespace

bool GraphemeBreaker::joins(GraphemeClass next) const {
    using enum GraphemeClass;
    if (stands_alone(last_) || stands_alone(next)) return last_ == carriage_return && next == line_feed;
    if (last_ == prefix || extends(next)) return true;
    switch (next) {
    case consonant: return base_ == consonant && has_virama_;
    case pictograph: return base_ == pictograph && last_ == joiner;
    case flag_letter: return half_flag_;
    case hangul_l:
    case hangul_lv:
    case hangul_lvt: return last_ == hangul_l;
    case hangul_v: return last_ == hangul_l || last_ == hangul_v || last_ == hangul_lv;
    case hangul_t: return last_ == hangul_v || last_ == hangul_t || last_ == hangul_lv || last_ == hangul_lvt;
    default: return false;
    }
}

bool GraphemeBreaker::starts_character(char32_t code) {
    const GraphemeClass next = grapheme_class(code);
    if (next == GraphemeClass::other && last_ == next) return true;  // as nearly always
    const bool starts = !joins(next);
    half_flag_ = next == GraphemeClass::flag_letter && !half_flag_;
    has_virama_ = extends(next) && (has_virama_ || next == GraphemeClass::virama);
    // A vowel sign or a non-joiner ends a conjunct.
    if (!extends(next) || (next == GraphemeClass::mark && base_ == GraphemeClass::consonant)) base_ = next;
    last_ = next;
    return starts;
}

std::size_t next_character(std::string_view text, std::size_t byte) {
    std::size_t next = text.size();
    if (byte >= text.size()) return next;
    each_character_after(text, character_start(text, byte), [&next](std::size_t at) {
        next = at;
        return false;
    });
    return next;
}

std::size_t previous_character(std::string_view text, std::size_t byte) {
    byte = std::min(byte, text.size());
    return byte == 0 ? 0 : character_start(text, byte - 1);
}

}  // namespace strata
