// What a recording holds of the player's files.
//
// A replay answers from a FileMemory. The recorder keeps one too, and stores an answer only where that would
// give another or none. So a file is stored once however often it is read, and not at all if a tick wrote it.
#pragma once

#include "base/files.hpp"

#include <strata/detail/recording_data.hpp>
#include <strata/function_ref.hpp>

#include <map>
#include <set>
#include <span>

namespace strata::detail {

using FileCall = RecordingData::FileCall;
using FileAnswer = RecordingData::FileAnswer;
using FileMoment = RecordingData::FileMoment;
using FileEvent = RecordingData::FileEvent;

struct FileRequest {
    FileRequest(FileCall kind, const std::filesystem::path& file);

    bool changes() const { return call == FileCall::write || call == FileCall::remove; }

    FileCall call;
    std::string path;    // portable
    std::string folder;  // likewise
    std::string name;
    std::string_view bytes;          // for `write`
    StartSize start_size = nullptr;  // for `read_start`
};

class FileMemory {
public:
    // None if it does not know.
    std::optional<FileAnswer> answer(const FileRequest& request) const;
    void learn(FileCall call, const std::string& path, const FileAnswer& answer);
    // Carries out a write or a removal.
    void change(const FileRequest& request);
    void forget(const FileRequest& request);
    // Brings a listing from elsewhere up to date with the changes.
    void amend(const std::string& folder, std::vector<std::string>& names) const;

private:
    std::map<std::pair<FileCall, std::string>, FileAnswer> answers_;
    // By folder and name: whether it was written or removed, since the folder's listing was learnt.
    std::map<std::string, std::map<std::string, bool>> changes_;
};

class FileClock {
public:
    void begin_tick() { now_ = {(now_.period + 1) | 1, 0}; }
    void end_tick() { now_ = {now_.period + 1, 0}; }
    bool in_tick() const { return now_.period % 2 == 1; }
    FileMoment now() const { return now_; }
    FileMoment next_call() { return {now_.period, now_.call++}; }

private:
    FileMoment now_;
};

class FileTrackWriter {
public:
    FileClock clock;

    void note(const FileRequest& request, const FileAnswer& answer);
    // Starts with what another track has of the time before the first tick.
    void take_over(const FileClock& other, std::span<const FileEvent> events);
    const std::vector<FileEvent>& events() const { return events_; }

private:
    void store(FileEvent event);

    FileMemory memory_;
    std::vector<FileEvent> events_;
    std::size_t stored_bytes_ = 0;
    std::size_t written_bytes_ = 0;  // since the memory was last emptied
};

class FileTrackReader {
public:
    // The events must outlast it. A recording of version 1 has none at all.
    explicit FileTrackReader(const std::optional<std::vector<FileEvent>>& events);
    FileTrackReader(const FileTrackReader&) = delete;
    FileTrackReader& operator=(const FileTrackReader&) = delete;
    ~FileTrackReader();

    // Whether one exists, in any thread.
    static bool any_exists();

    FileClock clock;

    // `from_disk` is only asked to read, and only for a recording that has no files.
    FileAnswer answer(const FileRequest& request, FunctionRef<FileAnswer()> from_disk);
    std::span<const FileEvent> events_so_far() const { return events_.first(next_); }

private:
    FileAnswer unexpected(const FileRequest& request);

    std::span<const FileEvent> events_;
    bool has_files_;
    std::size_t next_ = 0;
    FileMemory memory_;
    std::set<std::string> warned_of_;
};

}  // namespace strata::detail
