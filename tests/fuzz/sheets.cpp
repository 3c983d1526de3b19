// Sprite sheets of Aseprite, TexturePacker and libGDX.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "support/aseprite_file.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <ranges>

namespace strata::fuzz {

namespace {

std::string layered_sprite() {
    using namespace test::aseprite;
    return file({.height = 2, .flags = 3},
                {{tileset(letters("....abcd")), layer({.flags = 9}), layer({.type = 1, .opacity = 99}),
                  layer({.type = 2, .level = 1, .blend = 1}), layer({.level = 1, .blend = 12}),
                  tags(2, tag("run", 0, 1, 2, 3) + tag("idle", 1, 1)), user_data("loud"),
                  slice("hand", {0, 0, 0, 3, 2, 1, 0, 1, 1, 2, 1}), cel({}, letters("efgh")),
                  tilemap({.layer = 2}, {1, 0x501}),
                  cel_of_type(0, {.layer = 3, .x = -1, .z = -1}, words({2, 1}) + letters("xy"))},
                 {linked_cel({.layer = 3, .opacity = 50}, 0)}});
}

Seeds sheet_seeds() {
    Seeds seeds = written_seeds("sheets");
    seeds["sprite"] = layered_sprite();
    for (const std::string name : {"archer", "buildings"})
        seeds[name] = project_file("assets/tactics/" + name + ".json");
    return seeds;
}

// The first few clips play, and the first few nine-patches are stretched.
Layout show(Engine& engine, const Sheet& sheet) {
    const Layout layout = engine.add_layout({.name = "sheet"});
    const Layer layer = layout.add_layer({.name = "main"});
    const ObjectType type = engine.define({.name = "sprite", .size = {40, 30}});
    const auto stretch = [&](Image image, const std::optional<Borders>& borders) {
        if (!image || !borders) return;
        const Instance patch = layer.spawn(type, {90, 50});
        patch.set_image(image);
        succeeds([&] { patch.add(NinePatch({.borders = *borders, .edges = PatchFill::tile})); });
    };
    for (const Clip& clip : sheet.clips.clips() | std::views::take(4)) {
        const Instance sprite = layer.spawn(type, {50, 50});
        sprite.add(Animator(sheet.clips, clip.name, 4));
        for (const FramePoint& point : clip.frames.front().points | std::views::take(2))
            attach_to_point(layer.spawn(type, {0, 0}), sprite, point.name);
    }
    for (const SheetFrame& frame : sheet.frames | std::views::take(4)) stretch(frame.image, frame.borders);
    for (const Slice& slice : sheet.slices.front() | std::views::take(4)) stretch(slice.image, slice.borders);
    return layout;
}

bool run_sheet_with(const std::filesystem::path& file, bool untrim) {
    Engine engine;
    const Bystander bystander(engine);
    Sheet sheet;
    if (!succeeds([&] { sheet = load_sheet(engine, file, {.name = "sheet", .untrim = untrim}); })) {
        require(!find_clip_set(engine, "sheet"), "a refused sheet defines no clips");
        bystander.require_untouched();
        return false;
    }
    require(is_sheet_file(file), "what loads as a sheet is known for one");
    exercise(show(engine, sheet));
    return true;
}

bool run_sheet(std::string_view input) {
    // With this name, a sheet whose picture is missing falls back on archer.png. Its contents tell its
    // format.
    const Bundle files("=== archer.json\n" + std::string(input));
    return files && run_sheet_with(files.first(), false) && run_sheet_with(files.first(), true);
}

}  // namespace

const Target sheets{"sheets", sheet_seeds, run_sheet, mutate_text};

}  // namespace strata::fuzz
