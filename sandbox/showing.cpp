#include "showing.hpp"

#include <spdlog/fmt/fmt.h>

using namespace strata;

namespace sandbox {
namespace {

class GameShowing final : public Showing {
public:
    GameShowing(std::unique_ptr<Game> game, bool cells) : game_(std::move(game)) {
        if (cells) return;
        drop_cells();
        layout().engine().on_tick_end([this] { drop_cells(); });  // the game may have made a new layout
    }

    Layout layout() const override { return game_->layout(); }
    Music music() const override { return game_->music(); }
    bool is_paused_by(Layout overlay) const override { return game_->is_paused_by(overlay); }
    bool uses_render_cells() const override {
        return std::ranges::any_of(layout().layers(), &Layer::uses_render_cells);
    }

    std::string status(const Stats& stats) const override {
        std::string line;
        for (const auto& [name, value] : game_->report()) line += fmt::format("{} {:g} | ", name, value);
        return line + fmt::format("{} checks, {} considered, {} drawn in {} calls", stats.collision_checks,
                                  stats.instances_considered, stats.instances_drawn, stats.draw_calls);
    }

private:
    void drop_cells() const {
        if (!layout().collision_cells()) return;
        layout().set_collision_cells(false);
        for (const Layer layer : layout().layers()) layer.set_render_cells(RenderCells::off);
    }

    std::unique_ptr<Game> game_;
};

}  // namespace

std::unique_ptr<Showing> show_game(const SceneDef& scene, const Settings& settings, GameContext context,
                                   bool keeps_files) {
    const bool cells = settings.is_on("cells");
    context.autoplay = settings.has("autoplay") && settings.choice("autoplay", {"0", "1"}) == "1";
    if (settings.has("count")) context.count = settings.count("count");
    const auto file_for = [&](std::string_view key, std::string_view extension) -> std::filesystem::path {
        if (!settings.has(key)) return {};
        if (settings.text(key) != "auto") return settings.text(key);
        if (!keeps_files || context.autoplay) return {};
        return player_folder("strata", "sandbox") / fmt::format("{}.{}", scene.name, extension);
    };
    context.save_file = file_for("save", "save");
    context.settings_file = file_for("options", "json");
    return std::make_unique<GameShowing>(scene.start(context), cells);
}

}  // namespace sandbox
