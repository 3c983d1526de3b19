#include "replay/game_files.hpp"

#include "base/browser_storage.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/replace_file.hpp"
#include "replay/file_track.hpp"

#include <strata/engine.hpp>
#include <strata/files.hpp>

#include <algorithm>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

struct FileTracks : detail::TransientState {
    std::vector<std::weak_ptr<FileTrackWriter>> writers;
    std::vector<std::weak_ptr<FileTrackReader>> readers;  // the newest plays
    std::optional<std::uint64_t> last_replayed_tick;
};

FileTracks& live_file_tracks(Engine& engine) {
    auto& tracks = engine.state<FileTracks>();
    const auto has_ended = [](const auto& track) { return track.expired(); };
    std::erase_if(tracks.writers, has_ended);
    std::erase_if(tracks.readers, has_ended);
    return tracks;
}

// Answers from the replay if one plays, or else from the disk, and tells every recorder.
FileAnswer ask_files(Engine& engine, const fs::path& path, const FileRequest& request,
                     FunctionRef<FileAnswer()> on_disk) {
    // An answer leaves the path out, since that is another on the machine that replays it.
    const std::string prefix = path_text(path) + ": ";
    const auto from_disk = [&]() -> FileAnswer {
        try {
            return on_disk();
        } catch (const Error& error) {
            const std::string cause = cause_of(error);
            return {.error = error.code(),
                    .bytes = cause.substr(cause.starts_with(prefix) ? prefix.size() : 0)};
        }
    };
    const FileTracks& tracks = live_file_tracks(engine);
    FileAnswer answer =
        tracks.readers.empty() ? from_disk() : tracks.readers.back().lock()->answer(request, from_disk);
    for (const auto& writer : tracks.writers) writer.lock()->note(request, answer);
    if (answer.error) fail(*answer.error, prefix + answer.bytes);
    return answer;
}

std::vector<std::string> file_names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error, unknown;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
         entry.increment(error)) {
        std::string name = path_text(entry->path().filename());
        if (entry->is_regular_file(unknown) && !is_temporary_name(name)) names.push_back(std::move(name));
    }
    if (error && error != std::errc::no_such_file_or_directory)
        fail(ErrorCode::platform, "the folder cannot be listed: " + error.message());
    std::ranges::sort(names);
    return names;
}

void remove_from_disk(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) fail(ErrorCode::platform, "it is a folder, and not a file");
    if (fs::exists(path, error)) {
        if (const std::optional<std::string> refusal = store_in_browser(full_path(path), std::nullopt))
            fail(ErrorCode::platform, "the file cannot be deleted: " + *refusal);
    }
    fs::remove(path, error);
    if (error) fail(ErrorCode::platform, "the file cannot be deleted: " + error.message());
}

}  // namespace

std::string detail::read_game_file(Engine* engine, const fs::path& path, std::uintmax_t max_bytes) {
    const auto read = [&] {
        return FileAnswer{.bytes = read_bytes(path, path_text(path) + ": the file", max_bytes)};
    };
    return engine != nullptr ? ask_files(*engine, path, {FileCall::read, path}, read).bytes : read().bytes;
}

std::string detail::read_game_file_start(Engine& engine, const fs::path& path, StartSize size) {
    FileRequest request(FileCall::read_start, path);
    request.start_size = size;
    const auto read = [&] {
        return FileAnswer{.bytes = read_start(path, path_text(path) + ": the file", size)};
    };
    return ask_files(engine, path, request, read).bytes;
}

void detail::write_game_file(Engine* engine, const fs::path& path, std::string_view bytes,
                             std::string_view what) {
    if (engine == nullptr) {
        if (!replay_forbids_writing(path)) replace_file(path, bytes, what);
        return;
    }
    FileRequest request(FileCall::write, path);
    request.bytes = bytes;
    ask_files(*engine, path, request, [&] {
        replace_file(path, bytes, what);
        return FileAnswer{};
    });
}

bool detail::recorded_fact(Engine& engine, std::string_view name, FunctionRef<bool()> ask) {
    FileRequest request(FileCall::exists, name);
    request.path = name;
    return ask_files(engine, name, request, [&] { return FileAnswer{.exists = ask()}; }).exists;
}

bool detail::replay_forbids_writing(const fs::path& path) {
    if (!FileTrackReader::any_exists()) return false;
    log_warning(path_text(path) + ": the file is not written, since a replay is playing");
    return true;
}

bool detail::is_replaying(Engine& engine) {
    return !live_file_tracks(engine).readers.empty();
}

bool detail::is_left_by_replay(Engine& engine) {
    return engine.state<FileTracks>().last_replayed_tick == engine.tick_count() && !is_replaying(engine);
}

void detail::set_left_by_replay(Engine& engine, bool is) {
    engine.state<FileTracks>().last_replayed_tick = is ? std::optional(engine.tick_count()) : std::nullopt;
}

bool detail::in_replayed_tick(Engine& engine) {
    const FileTracks& tracks = live_file_tracks(engine);
    return !tracks.readers.empty() && tracks.readers.back().lock()->clock.in_tick();
}

void detail::attach(Engine& engine, const std::shared_ptr<FileTrackWriter>& writer) {
    FileTracks& tracks = live_file_tracks(engine);
    for (const auto& other : tracks.writers) writer->take_over(other.lock()->clock, other.lock()->events());
    for (const auto& other : tracks.readers)
        writer->take_over(other.lock()->clock, other.lock()->events_so_far());
    tracks.writers.push_back(writer);
}

void detail::attach(Engine& engine, const std::shared_ptr<FileTrackReader>& reader) {
    live_file_tracks(engine).readers.push_back(reader);
}

Files Engine::files() {
    return Files(*this);
}

std::string Files::read(const fs::path& path) const {
    const ApiCall call;
    return read_game_file(engine_, path, max_file_bytes);
}

void Files::write(const fs::path& path, std::string_view bytes) const {
    const ApiCall call;
    if (bytes.size() > max_file_bytes) {
        fail(ErrorCode::limit_exceeded, path_text(path) + ": the file takes " + std::to_string(bytes.size()) +
                                            " bytes, and the limit is " + std::to_string(max_file_bytes));
    }
    write_game_file(engine_, path, bytes, "the file");
}

std::vector<fs::path> Files::list(const fs::path& folder) const {
    const ApiCall call;
    const FileAnswer answer = ask_files(*engine_, folder, {FileCall::list, folder},
                                        [&] { return FileAnswer{.names = file_names_in(folder)}; });
    std::vector<fs::path> paths;
    paths.reserve(answer.names.size());
    for (const std::string& name : answer.names)
        paths.push_back(folder / std::u8string(name.begin(), name.end()));
    return paths;
}

bool Files::exists(const fs::path& path) const {
    const ApiCall call;
    std::error_code unknown;
    const auto look = [&] { return FileAnswer{.exists = fs::is_regular_file(path, unknown)}; };
    return ask_files(*engine_, path, {FileCall::exists, path}, look).exists;
}

void Files::remove(const fs::path& path) const {
    const ApiCall call;
    ask_files(*engine_, path, {FileCall::remove, path}, [&] {
        remove_from_disk(path);
        return FileAnswer{};
    });
}

}  // namespace strata
