#include "text/page.hpp"

namespace strata::test {
namespace {

struct MarkedPage : Page {
    MarkedPage() {
        style.markup = true;
        add_icon(engine, "key", blocks.block);
    }
    // Of each glyph.
    std::vector<detail::TextLook> looks(std::string_view text) const {
        detail::TextLayout set;
        set.set(text, {.font = &blocks, .width = infinity, .markup = true});
        std::vector<detail::TextLook> found;
        for (const auto& mark : set.marks(set.lines().front())) found.push_back(set.looks()[mark.look]);
        return found;
    }
};

}  // namespace

TEST_CASE_FIXTURE(MarkedPage, "tags take no room, and only where markup is on") {
    CHECK(size_of("A[color=red]V[/color][wave]") == Vec2{17, 20});
    CHECK(measure_text(engine, "[wave][lb]", {.font = &blocks}).size.x == 100);
    const Text& text = label("[shake]a[/shake][icon=key][lb]e[wave]\u0301", {});
    CHECK(text.character_count() == 4);
    CHECK(Text(text.text(), {.markup = true}).character_count() == 4);
    CHECK(text.caret_at(3).min.x == 0);
    CHECK(text.caret_at(8).min.x == 10);
    CHECK(text.byte_at({17, 0}) == 26);
}

TEST_CASE_FIXTURE(MarkedPage, "each kind of tag nests by itself, and an open one lasts to the end") {
    const auto all = looks("a[color=#f80][wave=1.25]b[color=#01020304]c[/color][shake]d[/color]e[/wave]f");
    REQUIRE(all.size() == 6);
    const std::optional<Color> orange = Color{255, 136, 0}, none;
    const std::array<std::optional<Color>, 6> colors{none, orange, Color{1, 2, 3, 4}, orange, none, none};
    for (std::size_t at = 0; at < all.size(); ++at) {
        CHECK(all[at].color == colors[at]);
        CHECK(all[at].wave == (at >= 1 && at <= 4 ? 1.25 : 0));
        CHECK(all[at].shake == (at >= 3 ? 1 : 0));
    }
    CHECK(label("[wave=3][shake]a", {}).bounds({}) == Rect{{0, 1}, {10, 19}});
}

TEST_CASE_FIXTURE(MarkedPage, "broken markup shows as it was written") {
    for (const std::string_view text : {"[",
                                        "]",
                                        "[]",
                                        "[[]]",
                                        "[b]",
                                        "[wave",
                                        "[/wave]",
                                        "[color]",
                                        "[color=]",
                                        "[color=#12]",
                                        "[color=#12345g]",
                                        "[color=#-12]",
                                        "[color=#]",
                                        "[font=gone]",
                                        "[icon=gone]",
                                        "[icon=]",
                                        "[wave=-1]",
                                        "[wave=nan]",
                                        "[wave=1001]",
                                        "[wave=1.]",
                                        "[shake=99999999999]",
                                        "[ wave]",
                                        "[color=red\xFF]"}) {
        CAPTURE(text);
        CHECK(label(text, {}).character_count() == text.size());
        CHECK(size_of(text) == measure_text(engine, text, {.font = &blocks}).size);
    }
}

TEST_CASE_FIXTURE(MarkedPage, "an escaped name stays text, and leaves the tags round it alone") {
    for (const std::string name :
         {"[wave]", "[/color]x", "[icon=key]", "[lb]", "[[wave]", "x[", "[color=blue"}) {
        const auto all = looks("[color=red]" + escape_markup(name) + "][/color]!");
        REQUIRE(all.size() == name.size() + 2);
        CHECK(all[name.size()].color == Color{255, 0, 0});
        CHECK(all.back().wave == 0);
        CHECK(!all.back().color);
    }
}

TEST_CASE_FIXTURE(MarkedPage, "a line grows round a larger font or icon, even one that is added later") {
    const Text& text = label("a[icon=big]\n[font=tall]a[/font]a\na", {});
    CHECK(text.measure().size == Vec2{200, 60});
    add_icon(engine, "big", blocks.block, {5, 30});
    add_squares(engine, "tall", "a", 25);
    CHECK(text.measure().size == Vec2{35, 80});
    CHECK(text.character_rect(1) == Rect{{10, 0}, {15, 30}});
    CHECK(text.character_rect(4) == Rect{{25, 30}, {35, 60}});
}

TEST_CASE_FIXTURE(MarkedPage, "a bad icon is refused") {
    CHECK_ERROR(invalid_argument, "already", add_icon(engine, "key", blocks.block));
    CHECK_ERROR(invalid_argument, "null", add_icon(engine, "a", {}));
    CHECK_ERROR(invalid_argument, "bracket", add_icon(engine, "a]", blocks.block));
    CHECK_ERROR(invalid_argument, "size", add_icon(engine, "a", blocks.block, {0, 4}));
}

}  // namespace strata::test
