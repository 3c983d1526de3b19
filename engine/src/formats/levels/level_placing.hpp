// Places all of a level, step by step, in a new layout or in one that it shares.
#pragma once

#include "formats/levels/level_builder.hpp"

namespace strata::detail {

class LevelPlacing {
public:
    // Adds a layout if it is given none.
    LevelPlacing(Engine& engine, LevelData data, const LevelOptions& options, Layout shared = {});

    Layout layout() const { return level_.layout; }
    Instance first_instance() const { return builder_.first_instance(); }
    std::size_t step_count() const { return builder_.step_count(); }
    std::size_t steps_done() const { return next_; }
    // Returns its work, counted in instances.
    std::size_t run_step();
    // Runs the steps that are left.
    Level finish();
    // Removes the layout that it has added.
    void give_up() const;

private:
    std::size_t add_band(const LevelStep& step);

    LevelBuilder builder_;
    Layout previous_;
    Level level_;
    std::vector<Layer> shared_layers_;
    std::size_t next_ = 0;
    std::size_t hooks_run_ = 0;
    std::optional<Tilemap> filling_;              // so that the game's hooks meet it whole
    std::vector<std::optional<ObjectFit>> fits_;  // of `level_.objects`, if the game has a hook
};

// Writing a chunk of tiles takes about as long as spawning so many instances.
inline constexpr std::size_t work_of_chunk = 16;

}  // namespace strata::detail
