#include "text/typesetting.hpp"

#include "geometry/vector.hpp"
#include "text/code_classes.hpp"
#include "text/composed_letters.hpp"
#include "text/fonts.hpp"
#include "text/line_breaks.hpp"
#include "text/markup.hpp"

namespace strata::detail {
namespace {

using CharacterKind = Typesetting::Kind;

constexpr char32_t no_break_space = 0xA0;

// It shows as a gap in a font that lacks it.
bool is_space(char32_t code) {
    return code == ' ' || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x205F ||
           code == 0x3000;
}

CharacterKind kind_of(std::u32string_view character) {
    const char32_t first = character.front();
    if ((first >= '\n' && first <= '\r') || first == 0x85 || first == 0x2028 || first == 0x2029)
        return CharacterKind::end;
    if (first == '\t') return CharacterKind::tab;
    if (!std::ranges::all_of(character.substr(1), is_unseen)) return CharacterKind::ink;
    if (is_unseen(first)) return CharacterKind::unseen;
    return is_blank(first) ? CharacterKind::blank : CharacterKind::ink;
}

// The first of a font and its fallbacks that passes a test, or else null.
template <class Test> const Font* first_font(const Font& font, const Test& passes) {
    if (passes(font)) return &font;
    for (const Font* const fallback : font.fallbacks()) {
        if (passes(*fallback)) return fallback;
    }
    return nullptr;
}

bool has_glyphs(const Font& font, std::u32string_view codes) {
    if (const Shaper* const shaper = FontAccess::shaper(font)) return shaper->covers(codes);
    return std::ranges::all_of(codes, [&](char32_t code) { return is_unseen(code) || font.glyph(code); });
}

// A shaper does this for itself.
std::optional<char32_t> composed_in(const Font& font, std::u32string_view codes) {
    std::optional<char32_t> letter = codes.front();
    for (const char32_t mark : codes.substr(1)) {
        letter = composed_letter(*letter, mark);
        if (!letter) return std::nullopt;
    }
    const auto has_it = [&](const Font& it) {
        return FontAccess::shaper(it) == nullptr && it.glyph(*letter);
    };
    return first_font(font, has_it) != nullptr ? letter : std::nullopt;
}

double space_width(const Font& font) {
    const std::optional<Glyph> space = font.glyph(' ');
    return space ? space->advance : std::ceil(font.line_height() / 3);
}

bool share_a_run(const Typesetting::Character& a, const Typesetting::Character& b) {
    return a.font == b.font && a.traits.level == b.traits.level && a.traits.script == b.traits.script;
}

}  // namespace

Typesetting::Typesetting(std::string_view text, const TextLayout::Rules& rules, std::vector<TextLook>& looks,
                         std::vector<AssetRef>& held)
    : letter_spacing_(rules.letter_spacing), looks_(looks), held_(held) {
    // The fonts that it held are likely to be used again, and must not be freed meanwhile.
    Scratch<AssetRef> before;
    before.assign(held.begin(), held.end());
    held.clear();
    read(text, rules);
    for (const TextLook& look : looks) {
        use(*look.font);
        const auto shapes = [](const Font& font) { return FontAccess::shaper(font) != nullptr; };
        if (const Font* const font = first_font(*look.font, shapes)) unicode_ = FontAccess::shaper(*font);
    }
    for (std::size_t first = 0, last = 0; last < characters_.size(); ++last) {
        if (characters_[last].kind != Kind::end) continue;
        const std::span<Character> paragraph = characters().subspan(first, last + 1 - first);
        analyze(paragraph);
        set_glyphs(paragraph);
        add_leads(paragraph);
        first = last + 1;
    }
}

void Typesetting::read(std::string_view text, const TextLayout::Rules& rules) {
    looks_.assign(1, {.font = rules.font});
    read_text(text, rules.markup, FontAccess::engine(*rules.font), looks_, [this](const SourceCode& next) {
        if (next.starts_character)
            characters_.push_back(
                {.first_byte = next.first_byte, .first_code = codes_.size(), .look = next.look});
        codes_.push_back(next.code);
        Character& last = characters_.back();
        last.end_byte = next.end_byte;
        last.end_code = codes_.size();
        if (next.starts_character) return;
        if (const std::optional<char32_t> letter = composed_in(*looks_[last.look].font, codes(last))) {
            codes_.resize(last.end_code = last.first_code + 1);
            codes_.back() = *letter;
        }
    });
    for (Character& character : characters_) character.kind = kind_of(codes(character));
    characters_.push_back({text.size(), text.size(), codes_.size(), codes_.size()});
}

// The last character of a paragraph is its end.
void Typesetting::analyze(std::span<Character> paragraph) {
    const std::size_t first = paragraph.front().first_code;
    const std::u32string_view text{codes_.data() + first, paragraph.back().first_code - first};
    Scratch<CodeTraits> traits;
    traits.resize(text.size());
    std::uint8_t level = 0;
    if (unicode_ != nullptr) {
        level = unicode_->analyze(text, traits);
    } else {
        find_simple_breaks(text, traits);
    }
    std::ranges::replace(std::span(codes_).subspan(first, text.size()), no_break_space, U' ');
    for (Character& character : paragraph) {
        character.paragraph_level = level;
        character.traits =
            character.kind == Kind::end ? CodeTraits{.level = level} : traits[character.first_code - first];
    }
}

void Typesetting::set_glyphs(std::span<Character> paragraph) {
    const Shaper* running = nullptr;
    std::size_t first = 0;
    for (std::size_t at = 0; at < paragraph.size(); ++at) {
        Character& character = paragraph[at];
        const Shaper* const shaper = choose_font(character);
        if (running != nullptr && shaper != nullptr && share_a_run(paragraph[first], character)) continue;
        if (running != nullptr) shape(paragraph.subspan(first, at - first), *running, paragraph);
        if (shaper == nullptr) set_unshaped(character);
        running = shaper;
        first = at;
    }
}

// Returns what shapes the character, if anything does.
const Shaper* Typesetting::choose_font(Character& character) {
    const TextLook& look = looks_[character.look];
    character.font = look.font;
    if (unicode_ == nullptr && look.font->fallbacks().empty()) return nullptr;
    if (look.icon != nullptr || (character.kind != Kind::ink && character.kind != Kind::blank))
        return nullptr;
    const std::u32string_view all = codes(character);
    if (all.front() == replacement_code) return nullptr;
    const Font* font = first_font(*look.font, [&](const Font& it) { return has_glyphs(it, all); });
    if (font == nullptr && all.size() > 1)
        font = first_font(*look.font, [&](const Font& it) { return has_glyphs(it, all.substr(0, 1)); });
    if (font == nullptr) return nullptr;
    character.font = font;
    use(*font);
    return FontAccess::shaper(*font);
}

void Typesetting::use(const Font& font) {
    if (std::exchange(last_used_, &font) == &font) return;
    const AssetRef held = FontAccess::hold(font);
    if (held != AssetRef{} && std::ranges::find(held_, held) == held_.end()) held_.push_back(held);
}

void Typesetting::shape(std::span<Character> run, const Shaper& shaper,
                        std::span<const Character> paragraph) {
    const std::size_t origin = paragraph.front().first_code;
    const CodeTraits& traits = run.front().traits;
    Scratch<ShapedGlyph> glyphs;
    shaper.shape({.text = {codes_.data() + origin, paragraph.back().first_code - origin},
                  .first = run.front().first_code - origin,
                  .end = run.back().end_code - origin,
                  .traits = traits,
                  .ligatures = letter_spacing_ == 0 || traits.is_cursive},
                 glyphs);

    for (Character& character : run.subspan(1)) character.in_ligature = true;
    for (const ShapedGlyph& glyph : glyphs) {
        Character& owner = *std::ranges::upper_bound(run, origin + glyph.cluster, {}, &Character::end_code);
        if (owner.mark_count == 0) owner.first_mark = marks_.size();
        owner.in_ligature = false;
        if (glyph.is_missing) {
            add_stand_in(owner);
        } else {
            add_shaped(owner, shaper, glyph);
        }
    }

    // A caret can stand between the characters of a ligature.
    for (std::size_t first = 0, end = 1; first < run.size(); first = end++) {
        while (end < run.size() && run[end].in_ligature) ++end;
        const double whole = run[first].advance, share = whole / static_cast<double>(end - first);
        for (Character& character : run.subspan(first, end - first)) character.advance = share;
        if (!traits.right_to_left()) continue;
        for (TextLayout::Mark& mark :
             std::span(marks_).subspan(run[first].first_mark, run[first].mark_count)) {
            mark.area = shifted(mark.area, {share - whole, 0});
            mark.pen.x += share - whole;
        }
    }
}

void Typesetting::set_unshaped(Character& character) {
    const Font& font = *character.font;
    character.first_mark = marks_.size();
    if (character.kind == Kind::tab) character.advance = space_width(font);
    if (character.kind != Kind::ink && character.kind != Kind::blank) return;
    if (const TextIcon* const icon = looks_[character.look].icon; icon != nullptr && icon->image) {
        const Vec2 corner{0, std::floor((font.line_height() - icon->size.y) / 2) - font.ascent()};
        marks_.push_back({icon->image, {corner, corner + icon->size}});
        character.mark_count = 1;
        character.advance = icon->size.x;
        return;
    }
    for (bool is_base = true; char32_t code : codes(character)) {
        if (is_unseen(code)) continue;
        if (unicode_ != nullptr && character.traits.right_to_left()) code = unicode_->mirrored(code);
        if (code == replacement_code || !add_code(character, font, code)) {
            if (is_space(code)) {
                character.advance += space_width(font);
            } else {
                add_stand_in(character);
                if (is_base) return;  // one stands for the whole character
            }
        }
        is_base = false;
    }
}

// False if the font lacks the code point.
bool Typesetting::add_code(Character& character, const Font& font, char32_t code) {
    if (const Shaper* const shaper = FontAccess::shaper(font)) {
        // It makes up any kind of space from its own.
        if (!is_space(code) && !shaper->covers({&code, 1})) return false;
        Scratch<ShapedGlyph> glyphs;
        shaper->shape({.text = {&code, 1}, .end = 1}, glyphs);
        if (std::ranges::any_of(glyphs, &ShapedGlyph::is_missing)) return false;
        for (const ShapedGlyph& glyph : glyphs) add_shaped(character, *shaper, glyph);
        return true;
    }
    const std::optional<Glyph> glyph = font.glyph(code);
    if (!glyph) return false;
    if (glyph->image) {
        const Vec2 corner = Vec2{character.advance, 0} + glyph->bearing;
        marks_.push_back({glyph->image, {corner, corner + Vec2(glyph->image.size())}});
        ++character.mark_count;
    }
    character.advance += glyph->advance;
    return true;
}

void Typesetting::add_shaped(Character& character, const Shaper& shaper, const ShapedGlyph& glyph) {
    const Vec2 pen = Vec2{character.advance, 0} + glyph.offset;
    character.advance += glyph.advance;
    if (!glyph.ink) return;
    TextLayout::Mark mark{.area = shifted(*glyph.ink, pen), .pen = pen, .glyph = glyph.glyph};
    if (shaper.is_scalable()) {
        mark.shaper = &shaper;
    } else if (const std::optional<Glyph>& picture =
                   shaper.picture({.glyph = glyph.glyph, .em = shaper.em()})) {
        if (!picture->image) return;
        mark.image = picture->image;
        mark.area = shifted({{0, 0}, Vec2(picture->image.size())}, pen + picture->bearing);
    }
    marks_.push_back(mark);
    ++character.mark_count;
}

void Typesetting::add_stand_in(Character& character) {
    const Font& font = *looks_[character.look].font;
    const double pen = character.advance;
    for (const char32_t code : {replacement_code, U'?'}) {
        const std::size_t marks_before = character.mark_count;
        add_code(character, font, code);
        if (character.mark_count > marks_before) return;
        character.advance = pen;
    }
    const double height = std::max(std::round(font.line_height() * 0.6), 3.0);
    const double width = std::max(std::round(height * 0.7), 3.0), margin = std::ceil(width / 8);
    const double top = std::max(-height, -font.ascent());
    marks_.push_back({.area = {{pen + margin, top}, {pen + margin + width, top + height}}});
    ++character.mark_count;
    character.advance += width + 2 * margin;
}

void Typesetting::add_leads(std::span<Character> paragraph) const {
    const Character* last = nullptr;
    for (Character& next : paragraph) {
        if (next.kind == Kind::unseen) continue;
        if (last != nullptr && next.advance != 0 && !next.in_ligature) {
            // Spacing would part letters that join.
            const bool may_join = last->traits.is_cursive && next.traits.is_cursive &&
                                  last->kind == Kind::ink && next.kind == Kind::ink;
            next.lead = may_join ? 0 : letter_spacing_;
            if (last->font == next.font && FontAccess::shaper(*next.font) == nullptr) {
                const char32_t before = codes_[last->first_code], after = codes_[next.first_code];
                next.lead += next.traits.right_to_left() ? next.font->kerning(after, before)
                                                         : next.font->kerning(before, after);
            }
        }
        last = &next;
    }
}

}  // namespace strata::detail
