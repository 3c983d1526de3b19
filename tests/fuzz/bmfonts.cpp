// BMFont's files. Their pages are the pictures in the scratch folder.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "support/bmfont_file.hpp"
#include "support/text_files.hpp"
#include "text/bmfont/bmfont.hpp"
#include "text/bmfont/description.hpp"

#include <strata/strata.hpp>

namespace strata::fuzz {

namespace {

Seeds bmfont_seeds() {
    const std::string page = "player.png";
    return {
        {"text", test::text_bmfont(page, page)},
        {"xml", test::xml_bmfont(page, page)},
        {"binary", test::binary_bmfont(page, page) + std::string(500, '\0')},  // so that the smallest is text
        {"font-builder", R"(<Font size="6" family="Fuzz" height="12">
<Char width="5" offset="-1 9" rect="2 0 2 2" code=" "/>
<Char width="7" offset="-1 2" rect="0 0 2 1" code="A"><Kerning advance="-3" id="&#86;"/></Char></Font>)"}};
}

bool run_bmfont(std::string_view input) {
    detail::BmDescription described;
    if (!succeeds([&] { described = detail::read_bmfont(input, "font"); })) return false;
    for (const auto& [id, name] : described.pages) {
        if (name.find_first_of("/\\:") != std::string::npos) return false;  // it could lead outside
    }
    const std::filesystem::path file = scratch_file("player.fnt");
    test::write_text(file, std::string(input));
    Engine engine;
    const Font* font = nullptr;
    if (!succeeds([&] { font = &add_font(engine, "font", detail::make_bmfont(engine, file, {}, true)); }))
        return false;
    for (int left = 20; const auto& [id, entry] : described.chars) {
        if (left-- > 0) require(font->glyph(id).has_value(), "a font has the characters that it lists");
    }
    const Layout layout = engine.add_layout({.name = "font"});
    const ObjectType label = engine.define({.name = "label", .size = {30, 30}});
    layout.add_layer({.name = "main"}).spawn(label, {50, 50}).add(Text("AV A\tVA\n\xFF", {.font = font}));
    exercise(layout);
    return true;
}

}  // namespace

const Target bmfonts{"bmfonts", bmfont_seeds, run_bmfont, mutate_text};

}  // namespace strata::fuzz
