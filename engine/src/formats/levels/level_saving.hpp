#pragma once

#include <strata/detail/state_bag.hpp>
#include <strata/fwd.hpp>

#include <filesystem>
#include <string_view>

namespace strata::detail {

// One of a struct's fields, and perhaps another called "with_program". Returns false if the save lacks it.
bool path_field(Archive& archive, std::string_view name, std::filesystem::path& path);

// Registers what the level loaders put on instances. As an engine's state, it does so once.
struct LevelSaving : TransientState {
    explicit LevelSaving(Engine& engine);
};

}  // namespace strata::detail
