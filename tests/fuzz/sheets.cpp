// Sprite sheets of Aseprite and TexturePacker.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <ranges>

namespace strata::fuzz {

namespace {

Seeds sheet_seeds() {
    Seeds seeds = written_seeds("sheets");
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
    // With this name, a sheet whose picture is missing falls back on archer.png.
    const Bundle files("=== archer.json\n" + std::string(input));
    return files && run_sheet_with(files.first(), false) && run_sheet_with(files.first(), true);
}

}  // namespace

const Target sheets{"sheets", sheet_seeds, run_sheet, mutate_text};

}  // namespace strata::fuzz
