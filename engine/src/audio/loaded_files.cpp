#include "audio/loaded_files.hpp"

#include <algorithm>

namespace strata::detail {

namespace {

// Music takes little memory, but holds its file open, so few pieces may wait unused.
constexpr std::size_t bytes_for_music = std::size_t{2} << 20;

}  // namespace

LoadedFile::~LoadedFile() {
    if (byte_count) *byte_count -= sound.samples.size() * sizeof(float);
}

LoadedFile& LoadedFiles::load(const std::filesystem::path& path, const std::optional<SoundDef>& def,
                              FunctionRef<void(LoadedFile&)> read) {
    const auto [first, end] = by_path_.equal_range(path);
    auto at = std::find_if(first, end, [&](const auto& each) { return each.second.def == def; });
    if (at != end && at->second.file && at->second.file->stamp.is_current(path)) {
        if (!at->second.file->is_used()) at->second.file->expect_again();
        return *at->second.file;
    }

    const bool was_freed_too_soon = at != end && !at->second.file;
    auto file = std::make_unique<LoadedFile>();
    file->stamp = FileStamp(path);  // first, so that a change meanwhile is noticed next time
    read(*file);
    file->key = ++last_key_;
    const std::size_t bytes = file->sound.samples.size() * sizeof(float);
    file->byte_count = byte_count_;
    *byte_count_ += bytes;

    if (at == end) at = by_path_.emplace(path, Entry{def});
    Entry& entry = at->second;
    entry.file = cache_.add(std::move(file), {.shelf = was_freed_too_soon ? Shelf::expected : Shelf::usual,
                                              .bytes = def ? bytes : bytes_for_music,
                                              .free = [&entry] { entry.file.reset(); }});
    return *entry.file;
}

LoadedFile& LoadedFiles::playing(std::uint64_t key) const {
    return *static_cast<LoadedFile*>(playing_.at(key).get());
}

std::vector<AssetRef> LoadedFiles::take_finished(FunctionRef<bool(const LoadedFile&)> plays) {
    std::vector<AssetRef> finished;
    std::erase_if(playing_, [&](const auto& each) {
        if (plays(playing(each.first))) return false;
        finished.push_back(each.second);
        return true;
    });
    return finished;
}

}  // namespace strata::detail
