// One call of save_game, from the moment when it is made to its outcome.
#pragma once

#include <strata/formats/saves.hpp>

namespace strata::detail {

// Saves one layout, or the whole game if none is given.
void request_save(Engine& engine, std::optional<Layout> layout, const std::filesystem::path& path,
                  SaveOptions options);

// What becomes of a failure that no callback hears of. One that is `reported` is logged too, but a packaged
// game's player, who sees no log, is shown it.
enum class Failure : std::uint8_t { thrown, reported, logged };
// Runs `work`, and tells `on_done` how it went.
void report_outcome(const OutcomeCallback& on_done, Failure failure, FunctionRef<void()> work);

}  // namespace strata::detail
