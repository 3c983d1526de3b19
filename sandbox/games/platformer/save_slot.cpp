#include "games/platformer/save_slot.hpp"

#include "games/platformer/world.hpp"

#include <spdlog/spdlog.h>

namespace sandbox::fox {

SaveSlot::Loaded SaveSlot::load(Engine& engine) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file_, unknown)) return {};
    try {
        const Layout layout = load_game(engine, file_);
        if (layout.state<Progress>().hero) return {layout, {}};
        engine.remove_layout(layout);
        spdlog::warn("{}: it is another game's save", file_.string());
    } catch (const Error& error) {
        spdlog::warn("{}", error.what());
    }
    return {{}, set_aside()};
}

std::string SaveSlot::set_aside() {
    std::error_code error;
    std::filesystem::path kept;
    for (int number = 1; kept.empty() || std::filesystem::exists(kept, error); ++number) {
        kept = std::filesystem::path(file_) += ".damaged-" + std::to_string(number);
    }
    std::filesystem::rename(file_, kept, error);
    if (!error) return "It is damaged, or from another version.\nIt is kept as " + kept.filename().string();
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
