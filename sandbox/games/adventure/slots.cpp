// The three save slots. Each is a save of the whole game, whose header the page shows.
#include "games/adventure/menus.hpp"

#include <strata/formats/saves.hpp>

#include <spdlog/spdlog.h>

namespace sandbox::adventure {
namespace {

constexpr Vec2 picture_size{128, 72};

void report_trouble(Screens& screens, const Error& error, const Phrase& words) {
    spdlog::warn("{}", error.what());
    open_dialog(screens.menus, {.text = words});
}

void save_to(Screens& screens, const std::filesystem::path& file) {
    const Instance hero = screens.hero();
    SaveHeader header{.level = region_of(hero),
                      .play_time = hero.get<const Hero>().play_time,
                      .notes = {{"hearts", std::to_string(hero.get<const Health>().most / 2)}}};
    if (screens.context.app != nullptr) header.thumbnail = screens.context.app->thumbnail(picture_size);
    const auto on_done = [&screens](const std::optional<Error>& error) {
        if (error) return report_trouble(screens, *error, tr("Not saved: the file cannot be written."));
        close_page(screens);
        open_dialog(screens.menus, {.text = tr("Your game is saved.")});
    };
    save_game(screens.engine(), file, {.header = header, .on_done = on_done});
}

// A load that fails leaves the game as it was.
void load_from(Screens& screens, const std::filesystem::path& file) {
    const auto subscribe = [](Layout place) {
        if (place.state<Starts>().by_name.empty())
            throw Error(ErrorCode::bad_file, "it is another game's save");
        run_place(place);
    };
    const auto on_done = [&screens](const std::optional<Error>& error) {
        if (error)
            return report_trouble(screens, *error, tr("This save is damaged, or from another version."));
        close_pages(screens);
        screens.engine().add_overlay(screens.hud);
    };
    load_game(screens.engine(), file, {.subscribe = subscribe, .on_done = on_done});
}

// Shows what a slot holds in a row of its own.
void describe_slot(Instance row, const std::filesystem::path& file) {
    Engine& engine = row.layout().engine();
    const Instance frame = add_stack(row, {.size = picture_size + 12.0, .padding = 6, .panel = true});
    const Instance words = add_column(row, {.anchor = Anchor::left, .size = {300, 0}, .gap = 2});
    const auto add_line = [&](const Phrase& line, Color color) {
        add_label(words, line, {.color = color, .align = Align::start});
    };
    if (!engine.files().exists(file)) return add_line(tr("Empty"), ink::stone);
    try {
        SaveHeader header = read_save_header(engine, file);
        if (const Image picture = header.thumbnail.image(engine))
            add_picture(frame, picture, {.size = picture_size});
        add_line(region_name(header.level), ink::white);
        add_line("♥ " + header.notes["hearts"] + "    " + clock_time(header.play_time), ink::stone);
    } catch (const Error& error) {
        spdlog::warn("{}", error.what());
        add_line(tr("Damaged"), ink::red);
    }
}

void open_slots(Screens& screens, bool saves) {
    const Instance page = add_page(screens, "slots", saves ? tr("Save") : tr("Load"));
    for (int slot = 1; slot <= slot_count; ++slot) {
        const std::filesystem::path file = slot_file(screens.context.save_file, slot);
        const bool is_taken = screens.engine().files().exists(file);
        const Instance row = add_row(page, {.gap = 16});
        describe_slot(row, file);
        const Instance button = add_button(
            row, tr("Slot {number}").with("number", slot),
            {.name = "Slot " + std::to_string(slot), .anchor = Anchor::center, .enabled = saves || is_taken});
        on_pressed(button, [=, &screens] {
            if (!saves) return load_from(screens, file);
            if (!is_taken) return save_to(screens, file);
            ask_first(screens, tr("Replace what this slot holds?"), tr("Replace"),
                      [=, &screens] { save_to(screens, file); });
        });
    }
    add_way_back(screens, page);
    open_page(screens, page);
}

}  // namespace

std::filesystem::path slot_file(const std::filesystem::path& save_file, int slot) {
    std::filesystem::path file = save_file.parent_path() / save_file.stem();
    return (file += "-" + std::to_string(slot)) += save_file.extension();
}

void add_save_entry(Screens& screens, Instance page) {
    if (!screens.context.save_file.empty())
        add_entry(page, tr("Save"), [&screens] { open_slots(screens, true); });
}

void add_load_entry(Screens& screens, Instance page) {
    if (!screens.context.save_file.empty())
        add_entry(page, tr("Load"), [&screens] { open_slots(screens, false); });
}

}  // namespace sandbox::adventure
