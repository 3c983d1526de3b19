// A game that uses every call on files. A replay fixture is of this game, so its rules stay as they are.
#pragma once

#include "support/small_game.hpp"

#include <strata/error.hpp>
#include <strata/files.hpp>

namespace strata::test {

// It notes all that it finds. The folder should hold "start" and "old", which it deletes.
struct DiaryGame : SmallGame {
    void start(const std::filesystem::path& folder) {
        const Files files = engine.files();
        seen = files.read(folder / "start");
        field.on_tick([this, files, folder](double) {
            for (const auto& file : files.list(folder))
                seen += " " + file.filename().string() + "=" + files.read(file);
            seen += files.exists(folder / "old") ? " yes" : " no";
            files.remove(folder / "old");
            files.write(folder / "new", "tick" + std::to_string(engine.tick_count()));
            note_error([&] { files.read(folder / "missing"); });
            note_error([&] { files.write(folder / "start" / "below", "x"); });
            seen += ";";
            hero.move_by({static_cast<double>(seen.size()), 0});
        });
    }

    void note_error(const std::function<void()>& fn) {
        try {
            fn();
        } catch (const Error& error) {
            seen += error.code() == ErrorCode::not_found ? " absent" : " refused";
        }
    }

    std::string seen;
};

// What it sees in two ticks, if "start" holds "S" and "old" holds "O".
inline const std::string diary_of_two_ticks =
    "S old=O start=S yes absent refused; new=tick1 start=S no absent refused;";

}  // namespace strata::test
