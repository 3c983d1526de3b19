// The one way to the player's files, which recorders watch and a replay takes over. A null engine stands for
// the functions that take none.
#pragma once

#include "base/files.hpp"

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>

#include <memory>

namespace strata::detail {

class FileTrackReader;
class FileTrackWriter;

// These throw as Files does.
std::string read_game_file(Engine* engine, const std::filesystem::path& path, std::uintmax_t max_bytes);
std::string read_game_file_start(Engine& engine, const std::filesystem::path& path, StartSize size);
void write_game_file(Engine* engine, const std::filesystem::path& path, std::string_view bytes,
                     std::string_view what);

// What `ask` says, which may depend on the machine. A recording holds it as it would hold whether a file of
// that name exists, and a replay gives the same answers without asking.
bool recorded_fact(Engine& engine, std::string_view name, FunctionRef<bool()> ask);

// True, with a warning, while any replay plays. A function that takes no engine must then write nothing.
bool replay_forbids_writing(const std::filesystem::path& path);
// Whether a replay has taken over this engine's files.
bool is_replaying(Engine& engine);
// Whether it is the recorded game that is running, and not the viewer's code between its ticks.
bool in_replayed_tick(Engine& engine);

// Whether the game is still as a replay left it, with no tick or load since.
bool is_left_by_replay(Engine& engine);
void set_left_by_replay(Engine& engine, bool is);

// Each has its effect for as long as it lives.
void attach(Engine& engine, const std::shared_ptr<FileTrackWriter>& writer);
void attach(Engine& engine, const std::shared_ptr<FileTrackReader>& reader);

}  // namespace strata::detail
