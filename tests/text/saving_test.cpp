#include "replay/twins.hpp"
#include "support/saved_game.hpp"

namespace strata::test {
namespace {

struct Signpost {
    const Font* font = nullptr;
};

void add_saved_font(Engine& engine) {
    register_component<Signpost>(engine, "Signpost", {{"font", &Signpost::font}});
    add_sprite_font(engine, "digits", {engine.make_image({4, 2}, std::vector<Color>(8)), {2, 2}, "01"});
}

TextStyle unusual_style(Engine& engine) {
    return {&get_font(engine, "digits"),
            2,
            {1, 2, 3},
            Align::right,
            VerticalAlign::center,
            false,
            3,
            -1,
            Color{4, 5, 6},
            Color{7, 8, 9},
            {2, 3},
            true};
}

}  // namespace

TEST_CASE_FIXTURE(Twins, "a text keeps its words and style in a save, and a font is found by name") {
    add_saved_font(engine);
    layer.spawn(red, {}).add(Text("01\n\xFF", unusual_style(engine))).set_visible_characters(2);
    layer.spawn(red, {}).add(Text("plain"));
    layer.spawn(red, {}).add(Signpost{&builtin_font(engine)});
    CHECK_ERROR(not_found, "digits", copy());

    add_saved_font(other.engine);
    const Layout loaded = copy();
    const Instances all = instances_of(loaded);
    CHECK(all[0].get<Text>().text() == "01\n\xFF");
    CHECK(all[0].get<Text>().style() == unusual_style(other.engine));
    CHECK(all[0].get<Text>().visible_characters() == 2);
    CHECK(all[1].get<Text>().visible_characters() == Text::all_characters);
    CHECK(all[1].get<Text>().style() == TextStyle());
    CHECK(all[1].get<Text>().measure().size == instances_of(layout)[1].get<Text>().measure().size);
    CHECK(all[2].get<Signpost>().font == &builtin_font(other.engine));
    CHECK(take_snapshot(loaded) == take_snapshot(layout));
    all[1].get<Text>().set_text("144 fps");
    all[1].get<Text>().set_visible_characters(3);
    CHECK(state_hash(loaded) == state_hash(layout));
    check_damage_is_survived(engine, take_snapshot(layout));

    all[2].get<Signpost>().font = &get_font(engine, "digits");
    CHECK_ERROR(invalid_argument, "not added to this engine", take_snapshot(loaded));
}

}  // namespace strata::test
