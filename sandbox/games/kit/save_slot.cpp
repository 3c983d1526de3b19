#include "games/kit/save_slot.hpp"

#include "games/kit/game_menu.hpp"

#include <strata/formats/saves.hpp>

#include <spdlog/spdlog.h>

using namespace strata;

namespace sandbox {

SaveSlot::Loaded SaveSlot::load(Engine& engine, bool (*is_ours)(Layout)) {
    if (!can_save() || !engine.files().exists(file_)) return {};
    try {
        const Layout layout = load_game(engine, file_);
        if (is_ours(layout)) return {layout, {}};
        engine.remove_layout(layout);
        spdlog::warn("{}: it is another game's save", file_.string());
    } catch (const Error& error) {
        spdlog::warn("{}", error.what());
    }
    return {{}, set_aside(engine)};
}

std::string SaveSlot::set_aside(Engine& engine) {
    const Files files = engine.files();
    std::filesystem::path kept;
    for (int number = 1; kept.empty() || files.exists(kept); ++number) {
        kept = std::filesystem::path(file_) += ".damaged-" + std::to_string(number);
    }
    try {
        files.write(kept, files.read(file_));
        files.remove(file_);
        return "It is damaged, or from another version.\nIt is kept as " + kept.filename().string();
    } catch (const Error& error) {
        spdlog::warn("{}", error.what());
    }
    file_.clear();
    return "It is damaged, or from another version.\nSaving is off, so that it stays as it is.";
}

std::string SaveSlot::save(Layout layout) const {
    try {
        save_game(layout, file_);
        return "Your game is saved.";
    } catch (const Error& error) {
        spdlog::warn("{}", error.what());
        return "Not saved: the file cannot be written.";
    }
}

void SaveSlot::pause(Layout game, std::string text) const {
    GameMenu menu{"Paused", std::move(text), {"Resume", "New game", "Quit"}};
    if (can_save()) menu.choices.insert(menu.choices.begin() + 1, "Save");
    open_menu(game, menu);
}

void greet(Layout game, const SaveSlot::Loaded& found) {
    if (found.layout)
        open_menu(game, {"Welcome back", "Your game is as you left it.", {"Continue", "New game", "Quit"}});
    if (!found.trouble.empty())
        open_menu(game, {"Unreadable save", found.trouble, {"Play from the start", "Quit"}});
}

}  // namespace sandbox
