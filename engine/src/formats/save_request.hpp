// One call of save_game, from the moment when it is made to its outcome.
#pragma once

#include <strata/formats/saves.hpp>

namespace strata::detail {

// Saves one layout, or the whole game if none is given.
void request_save(Engine& engine, std::optional<Layout> layout, const std::filesystem::path& path,
                  SaveOptions options);

// Runs `work`, and tells `on_done` how it went. Without that, a failure is logged or else thrown.
enum class Failure : std::uint8_t { thrown, logged };
void report_outcome(const OutcomeCallback& on_done, Failure failure, FunctionRef<void()> work);

}  // namespace strata::detail
