#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

#include <strata/folders.hpp>

#include <SDL_stdinc.h>

#include <fstream>

namespace strata::test {
namespace {

TEST_CASE("the program's folder holds the program") {
    CHECK(std::filesystem::exists(program_folder() / "test_sdl"));
}

TEST_CASE("the player's folder is made on demand, and a failure is an error") {
    const ScratchDir home;
    SDL_setenv("XDG_DATA_HOME", (home / "data").string().c_str(), 1);
    CHECK(std::filesystem::equivalent(player_folder("Café", "Game"), home / "data" / u8"Café" / "Game"));
    CHECK_ERROR(invalid_argument, "name", player_folder("Café", ""));

    std::ofstream(home / "data" / "blocked") << "a file";
    CHECK_ERROR(platform, "cannot make", player_folder("blocked", "Game"));
}

}  // namespace
}  // namespace strata::test
