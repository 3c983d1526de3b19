// Texts and fonts in a save.
#include "base/check.hpp"

#include <strata/archive.hpp>
#include <strata/text.hpp>

namespace strata {

void fields(Archive& archive, const Font*& font) {
    Engine& engine = archive.engine();
    std::string name(font != nullptr && !archive.loading() ? font->name() : "");
    if (!archive.loading() && !archive.hashing() && font != find_font(engine, name))
        detail::fail(ErrorCode::invalid_argument, "a font that is being saved was not added to this engine");
    archive("name", name, {});
    if (archive.loading()) font = name.empty() ? nullptr : &get_font(engine, name);
}

void TextStyle::fields(Archive& archive) {
    const TextStyle usual;
    if (!archive.hashing()) archive("font", font, usual.font);  // a translation may need another
    archive("scale", scale, usual.scale);
    archive("color", color, usual.color);
    archive("align", align, usual.align);
    archive("vertical_align", vertical_align, usual.vertical_align);
    archive("wrap", wrap, usual.wrap);
    archive("line_spacing", line_spacing, usual.line_spacing);
    archive("letter_spacing", letter_spacing, usual.letter_spacing);
    archive("outline", outline, usual.outline);
    archive("shadow", shadow, usual.shadow);
    archive("shadow_offset", shadow_offset, usual.shadow_offset);
    archive("markup", markup, usual.markup);
}

// A hash leaves out the words, which may be a frame rate or in the player's language, and how many of them
// show.
void Text::fields(Archive& archive) {
    if (!archive.hashing()) archive("text", text_);
    archive("style", style_);
    std::size_t visible = visible_characters_;
    if (!archive.hashing()) archive("visible_characters", visible, all_characters);
    if (!archive.loading()) return;
    *this = Text(text_, style_);
    visible_characters_ = visible;
}

}  // namespace strata
