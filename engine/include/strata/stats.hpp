/// @file
/// What the engine counts and times.
#pragma once

#include <cstdint>

namespace strata {

/// A layout's work since its last tick began, including the frames drawn since.
struct Stats {
    std::uint64_t collision_checks = 0;      ///< Box tests, one for each candidate pair.
    std::uint64_t polygon_checks = 0;        ///< Exact tests where a box test could not decide.
    std::uint64_t moved_cells = 0;           ///< Moves from one set of collision cells to another.
    std::uint64_t cell_count = 0;            ///< Collision cells in use now.
    std::uint64_t instances_ticked = 0;      ///< Visits to instances that changed or were iterated over.
    std::uint64_t instances_considered = 0;  ///< Instances tested against a view.
    std::uint64_t instances_drawn = 0;       ///< Those that were in it.
    std::uint64_t render_list_merges = 0;    ///< Lists merged afresh from render cells.
    std::uint64_t draw_calls = 0;            ///< Those made to the graphics driver.
    std::uint64_t render_cell_sorts = 0;     ///< Render cells put back in Z order.
    std::uint64_t render_cell_count = 0;     ///< Render cells in use now.
    std::uint64_t image_bytes = 0;           ///< The pixels that the whole engine has in memory now.
    std::uint64_t sound_bytes = 0;           ///< The same for the samples of its sounds.
    std::uint64_t atlas_bytes = 0;           ///< The same for the atlas pages of its renderers.
    std::uint64_t entries_hashed = 0;        ///< Instances, components and records that hashes have read.
    std::uint64_t lights_drawn = 0;          ///< Lights that reached into a view with a lit layer.
    std::uint64_t lights_traced = 0;         ///< Those whose shadows had to be worked out anew.
};

/// Where a layout's time went since its last tick began, in seconds.
struct Timings {
    double early = 0;       ///< Phase::early.
    double movement = 0;    ///< Phase::movement.
    double animation = 0;   ///< Phase::animation.
    double collision = 0;   ///< Finding and dispatching collision events.
    double update = 0;      ///< Phase::update.
    double late = 0;        ///< Phase::late.
    double removal = 0;     ///< Removing destroyed instances, with their events.
    double batching = 0;    ///< Finding what is in view and building its batches.
    double submission = 0;  ///< Handing the batches to SDL or OpenGL.
};

/// Frames a second over the latest 2,000 frames; all zero before the first.
struct FrameRates {
    double average = 0;          ///< Frames divided by their total time.
    double low_1_percent = 0;    ///< The same over the slowest 1% of them.
    double low_0_1_percent = 0;  ///< The same over the slowest 0.1%.
};

}  // namespace strata
