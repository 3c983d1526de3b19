#include "games/platformer/save_slot.hpp"

#include "games/platformer/world.hpp"

#include <strata/files.hpp>

#include <spdlog/spdlog.h>

namespace sandbox::fox {

SaveSlot::Loaded SaveSlot::load(Engine& engine) {
    if (!can_save() || !engine.files().exists(file_)) return {};
    try {
        const Layout layout = load_game(engine, file_);
        if (layout.state<Progress>().hero) return {layout, {}};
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

}  // namespace sandbox::fox
