#include "base/files.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

#include <strata/folders.hpp>

#include <SDL_stdinc.h>

#include <fstream>

namespace strata::test {
namespace {

TEST_CASE("the program's folder holds the program") {
    CHECK((exists(program_folder() / "test_sdl") || exists(program_folder() / "test_sdl.exe")));
}

TEST_CASE("the player's folder is made on demand, and a failure is an error") {
    // Only Linux lets a test choose the place, so the studio's name is one that nobody has.
    const ScratchDir home;
    SDL_setenv("XDG_DATA_HOME", (home / "data").string().c_str(), 1);
    const std::string studio = "Café 勇者 " + std::to_string(std::random_device{}());
    const std::filesystem::path game = player_folder(studio, "Game").parent_path();  // less its last slash
    CHECK(is_directory(game));
    CHECK(game.filename() == "Game");
    REQUIRE(detail::path_text(game.parent_path().filename()) == studio);
    CHECK_ERROR(invalid_argument, "name", player_folder(studio, ""));

    remove_all(game.parent_path());
    std::ofstream(game.parent_path()) << "a file";
    CHECK_ERROR(platform, "cannot make", player_folder(studio, "Game"));
    remove(game.parent_path());
}

}  // namespace
}  // namespace strata::test
