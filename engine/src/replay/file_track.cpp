#include "replay/file_track.hpp"

#include "base/log.hpp"
#include "base/portable_path.hpp"

#include <strata/recording.hpp>

#include <algorithm>
#include <atomic>

namespace strata::detail {

namespace {

std::atomic<int>& file_track_readers() {
    static std::atomic<int> count;
    return count;
}

FileAnswer missing_file() {
    return {.error = ErrorCode::not_found, .bytes = "the file does not exist"};
}

std::size_t bytes_in(const FileAnswer& answer) {
    std::size_t size = answer.bytes.size();
    for (const std::string& name : answer.names) size += name.size();
    return size;
}

}  // namespace

FileRequest::FileRequest(FileCall kind, const std::filesystem::path& file)
    : call(kind), path(portable_path(file)), folder(portable_path(file.parent_path())),
      name(path_text(file.filename())) {}

std::optional<FileAnswer> FileMemory::answer(const FileRequest& request) const {
    if (const auto known = answers_.find({request.call, request.path}); known != answers_.end()) {
        FileAnswer found = known->second;
        if (request.call == FileCall::list && !found.error) amend(request.path, found.names);
        return found;
    }
    const auto whole = answers_.find({FileCall::read, request.path});
    if (request.call != FileCall::read_start || whole == answers_.end()) return std::nullopt;
    if (whole->second.error) return whole->second;
    return FileAnswer{.bytes = std::string(start_of(whole->second.bytes, request.start_size))};
}

void FileMemory::learn(FileCall call, const std::string& path, const FileAnswer& answer) {
    if (call == FileCall::write || call == FileCall::remove) return;  // it failed, and so changed nothing
    if (call == FileCall::read) answers_.erase({FileCall::read_start, path});
    if (call == FileCall::list) changes_.erase(path);
    answers_[{call, path}] = answer;
}

void FileMemory::change(const FileRequest& request) {
    const bool written = request.call == FileCall::write;
    learn(FileCall::read, request.path,
          written ? FileAnswer{.bytes = std::string(request.bytes)} : missing_file());
    learn(FileCall::exists, request.path, {.exists = written});
    changes_[request.folder][request.name] = written;
}

void FileMemory::forget(const FileRequest& request) {
    for (const FileCall call : {FileCall::read, FileCall::read_start, FileCall::exists})
        answers_.erase({call, request.path});
    answers_.erase({FileCall::list, request.folder});
}

void FileMemory::amend(const std::string& folder, std::vector<std::string>& names) const {
    const auto changed = changes_.find(folder);
    if (changed == changes_.end()) return;
    std::erase_if(names, [&](const std::string& name) { return changed->second.contains(name); });
    for (const auto& [name, written] : changed->second) {
        if (written) names.push_back(name);
    }
    std::ranges::sort(names);
}

void FileTrackWriter::note(const FileRequest& request, const FileAnswer& answer) {
    const FileMoment moment = clock.next_call();
    if (request.changes() && !answer.error) {
        // A replay is sure to repeat only what ticks do.
        if (!clock.in_tick()) return memory_.forget(request);
        // Forgetting is always safe: the next answer is stored instead.
        written_bytes_ += request.bytes.size();
        if (written_bytes_ <= max_recorded_file_bytes) return memory_.change(request);
        written_bytes_ = 0;
        memory_ = {};
        return;
    }
    const std::optional<FileAnswer> known = memory_.answer(request);
    if (known == answer) return;
    if (stored_bytes_ + bytes_in(answer) <= max_recorded_file_bytes)
        return store({moment, request.call, request.path, answer});

    const FileAnswer left_out{.error = ErrorCode::limit_exceeded,
                              .bytes = "the recording lacks this file, since its files would take over " +
                                       std::to_string(max_recorded_file_bytes / mebibyte) + " MiB"};
    if (known == left_out) return;
    log_warning(request.path + ": " + left_out.bytes);
    store({moment, request.call, request.path, left_out});
}

void FileTrackWriter::store(FileEvent event) {
    memory_.learn(event.call, event.path, event.answer);
    stored_bytes_ += bytes_in(event.answer);
    events_.push_back(std::move(event));
}

void FileTrackWriter::take_over(const FileClock& other, std::span<const FileEvent> events) {
    if (other.now().period != 0 || other.now().call <= clock.now().call) return;
    *this = {};
    clock = other;
    for (const FileEvent& event : events) store(event);
    memory_ = {};  // it has not seen the writes between them
}

FileTrackReader::FileTrackReader(const std::optional<std::vector<FileEvent>>& events)
    : events_(events ? std::span(*events) : std::span<const FileEvent>()), has_files_(events.has_value()) {
    ++file_track_readers();
}

FileTrackReader::~FileTrackReader() {
    --file_track_readers();
}

bool FileTrackReader::any_exists() {
    return file_track_readers() > 0;
}

FileAnswer FileTrackReader::answer(const FileRequest& request, FunctionRef<FileAnswer()> from_disk) {
    const FileMoment moment = clock.next_call();
    while (next_ < events_.size() && events_[next_].moment <= moment) {
        const FileEvent& event = events_[next_++];
        memory_.learn(event.call, event.path, event.answer);
        if (event.moment == moment && event.call == request.call && event.path == request.path)
            return event.answer;
    }
    if (request.changes()) {
        memory_.change(request);
        return {};
    }
    if (std::optional<FileAnswer> known = memory_.answer(request)) return std::move(*known);
    FileAnswer found = has_files_ ? unexpected(request) : from_disk();
    if (request.call == FileCall::list && !found.error) memory_.amend(request.path, found.names);
    return found;
}

FileAnswer FileTrackReader::unexpected(const FileRequest& request) {
    // Frames fall between other ticks than they did, so a menu that is drawn from files may ask early.
    for (const FileEvent& event : events_.subspan(next_)) {
        if (event.call == request.call && event.path == request.path) return event.answer;
    }
    if (warned_of_.insert(request.path).second)
        log_warning(request.path +
                    ": the recorded game did not ask for this, so the replay finds nothing there");
    return request.call == FileCall::read || request.call == FileCall::read_start ? missing_file()
                                                                                  : FileAnswer{};
}

}  // namespace strata::detail
