#include "support/scene.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "an effect has its own values over its material's, and refuses what does not fit") {
    const Material outline = engine.material("outline");
    Effect effect(outline, {{"width", 3}});
    outline.set("width", 2);
    outline.set("color", Color{1, 2, 3});
    CHECK(effect.get("width").number() == 3);
    CHECK(effect.get("color").color() == Color{1, 2, 3});
    CHECK(engine.material("outline") == outline);

    CHECK_ERROR(not_found, "\"outline\" has no parameter \"colour\"; it has color, width",
                effect.set("colour", 1));
    CHECK_ERROR(invalid_argument, "is a Color, but was given a number", effect.set("color", 1));
    CHECK_ERROR(invalid_argument, "is a number, but was given a Vec2", outline.set("width", Vec2{}));
    CHECK_ERROR(invalid_argument, "must be finite", Effect(outline, {{"width", infinity}}));
    CHECK_ERROR(invalid_argument, "is a number, not a Color", effect.get("width").color());
    CHECK_ERROR(invalid_argument, "material is null", Effect(Material()));
    CHECK_ERROR(stale_handle, "null material", Material().name());
    CHECK_ERROR(not_found, "no material named \"glow\"", engine.material("glow"));
    CHECK_ERROR(invalid_argument, "only a layer or a view",
                layer.spawn(red, {}).add(Effect(engine.material("blur"))));

    Scene other;
    CHECK_ERROR(invalid_argument, "another engine", other.layer.set_effects({effect}));
    CHECK_ERROR(invalid_argument, "another engine", other.layout.add_layer({.effects = {effect}}));
    CHECK_ERROR(invalid_argument, "another engine", other.layout.set_views({{.effects = {effect}}}));
    CHECK_ERROR(invalid_argument, "another engine", other.layer.spawn(other.red, {}).add(effect));
    CHECK_ERROR(invalid_argument, "another engine",
                engine.material("palette").set("colors", other.engine.make_target("t", {1, 1})));
}

TEST_CASE_FIXTURE(Scene, "a bad material is refused, and leaves its name free") {
    const auto with = [&](const std::vector<Param>& params) {
        return engine.define_material({.name = "m", .source = " ", .params = params});
    };
    CHECK_ERROR(invalid_argument, "needs a name", engine.define_material({.source = " "}));
    CHECK_ERROR(invalid_argument, "either a source or a file", engine.define_material({.name = "m"}));
    CHECK_ERROR(invalid_argument, "unlike \"a; b\"", with({{"a; b"}}));
    CHECK_ERROR(invalid_argument, "\"time\", which every shader already has", with({{"time"}}));
    CHECK_ERROR(invalid_argument, "two parameters called \"a\"", with({{"a"}, {"a"}}));
    CHECK_ERROR(limit_exceeded, "at most 8 numbers",
                with({{"a", Color{}, true}, {"b", Color{}, true}, {"c", 0, true}}));
    CHECK_ERROR(limit_exceeded, "at most 32", with(std::vector<Param>(33)));
    CHECK_ERROR(limit_exceeded, "at most 3 images", with(std::vector<Param>(4, {"a", Image()})));
    CHECK_ERROR(limit_exceeded, "2046", with({{"a", engine.make_target("t", {2047, 1})}}));
    CHECK_ERROR(limit_exceeded, "margin", engine.define_material({.name = "m", .source = " ", .margin = 65}));
    CHECK_ERROR(invalid_argument, "passes",
                engine.define_material({.name = "m", .source = " ", .passes = 0}));

    const ScratchDir folder;
    CHECK_ERROR(not_found, "m.glsl", engine.define_material({.name = "m", .file = folder / "m.glsl"}));
    write_text(folder / "m.glsl", std::string("\xFF\xFEv\0e\0c\0", 8));
    CHECK_ERROR(bad_file, "UTF-8", engine.define_material({.name = "m", .file = folder / "m.glsl"}));

    CHECK(with({}).name() == "m");
    CHECK_ERROR(invalid_argument, "already a material", with({}));
    const Material own = engine.define_material({.name = "wave", .source = " "});
    CHECK(engine.material("wave") == own);
}

TEST_CASE_FIXTURE(Scene, "a chain's parameters go by name, or by material and name") {
    layer.set_effects({Effect(engine.material("blur")), Effect(engine.material("bloom"))});
    layer.set_param("radius", 5);
    layer.set_param("bloom.radius", 9);
    CHECK(layer.param("radius").number() == 5);
    CHECK(layer.effects()[1].get("radius").number() == 9);
    CHECK_ERROR(not_found, "no effect of the layer \"main\" has a parameter \"blur.threshold\"",
                layer.set_param("blur.threshold", 1));

    const View view{.effects = {Effect(engine.material("vignette"))}};
    layout.set_views({view, view});
    layout.set_view_param("amount", 1);
    CHECK(layout.views()[1].effects[0].get("amount").number() == 1);
    CHECK_ERROR(invalid_argument, "but was given a Color", layout.set_view_param("amount", Color{}));
    CHECK(layout.view_param("amount").number() == 1);
}

TEST_CASE("a light refuses fields out of range") {
    Light light({.radius = 10});
    CHECK_ERROR(invalid_argument, "radius", light.set_definition({.radius = -1}));
    CHECK_ERROR(invalid_argument, "intensity must be at most 2", light.set_definition({.intensity = 3}));
    CHECK_ERROR(invalid_argument, "cone", Light({.cone = 361}));
    CHECK_ERROR(invalid_argument, "height", Light({.height = 0}));
    CHECK_ERROR(invalid_argument, "softness", Light({.softness = not_a_number}));
    CHECK(light.definition().radius == 10);
}

}  // namespace strata::test
