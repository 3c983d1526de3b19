#include "assets/file_index.hpp"

#include "base/check.hpp"
#include "base/files.hpp"

#include <SDL_filesystem.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace strata::detail {

namespace {

// Empty where the system cannot tell, and then paths stay whole.
const std::filesystem::path& folder_of_program() {
    static const std::filesystem::path folder = [] {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetBasePath(), SDL_free);
        return text ? normal_path(reinterpret_cast<const char8_t*>(text.get())) : std::filesystem::path();
    }();
    return folder;
}

std::string with_slashes(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::vector<std::string> parts_of(std::string_view path) {
    std::vector<std::string> parts;
    for (std::size_t slash = 0; (slash = path.rfind('/')) != std::string_view::npos;
         path = path.substr(0, slash))
        parts.emplace_back(path.substr(slash + 1));
    parts.emplace_back(path);
    return parts;
}

// Such a file cannot have moved, so another of its name is no stand-in for it.
bool is_still_with_program(const std::string& text) {
    std::error_code ignored;
    try {
        // What a loader makes from a file is named "file#part".
        for (const std::string& name : {text, text.substr(0, text.find('#', text.rfind('/') + 1))}) {
            const std::filesystem::path path = normal_path(std::u8string(name.begin(), name.end()));
            if (path.empty() || path.has_root_path() || *path.begin() == "..") return false;
            if (std::filesystem::is_regular_file(folder_of_program() / path, ignored)) return true;
        }
    } catch (const std::system_error&) {
        return false;  // it is not UTF-8
    }
    return false;
}

}  // namespace

std::optional<std::uint32_t> FileIndex::enter(std::uint32_t asset, const Origin& origin) {
    if (contains(asset)) leave(asset);
    if (asset >= entries_.size()) entries_.resize(std::size_t{asset} + 1);
    std::string path;
    Parts parts{""};
    if (!origin.path.empty()) {
        const std::filesystem::path whole =
            normal_path(origin.path.has_root_path() ? origin.path : folder_of_program() / origin.path);
        const std::filesystem::path way = whole.lexically_relative(folder_of_program());
        path = with_slashes(way.empty() ? whole : way);
        parts = parts_of(with_slashes(whole));
    }
    const auto [entry, is_new] = files_.try_emplace(path, File{path, std::move(parts)});
    File& file = entry->second;
    if (is_new && !path.empty()) {
        Namesakes& namesakes = namesakes_[file.parts.front()];
        namesakes.files.emplace(file.parts, &file);
        namesakes.by_ending.clear();
    }
    file.assets.emplace(++last_order_, asset);
    file.versions.reset();
    by_digest_.clear();
    entries_[asset] = {&file, origin.options, origin.is_read, last_order_};
    if (path.empty()) return std::nullopt;
    const auto [latest, is_first] = file.latest.try_emplace(origin.options, asset);
    return is_first ? std::nullopt : std::optional(std::exchange(latest->second, asset));
}

bool FileIndex::is_replaced(std::uint32_t asset) const {
    const Entry& entry = entries_[asset];
    const auto found = entry.file->latest.find(entry.options);
    return found != entry.file->latest.end() && found->second != asset;
}

bool FileIndex::has(const SavedFile& saved) {
    if (const auto same = files_.find(saved.path); same != files_.end())
        return same->second.latest.contains(saved.options);
    const File* const moved = saved.depth > 0 ? find_by_path(saved, parts_of(saved.path)) : nullptr;
    return moved != nullptr && moved->depth == saved.depth && moved->latest.contains(saved.options);
}

void FileIndex::leave(std::uint32_t asset) {
    File& file = *entries_[asset].file;
    if (!is_replaced(asset)) file.latest.erase(entries_[asset].options);
    file.assets.erase(std::exchange(entries_[asset], {}).order);
    file.versions.reset();
    by_digest_.clear();
    if (!file.assets.empty()) return;
    if (const auto group = namesakes_.find(file.parts.front()); group != namesakes_.end()) {
        group->second.files.erase(file.parts);
        group->second.by_ending.clear();
        if (group->second.files.empty()) namesakes_.erase(group);
    }
    files_.erase(files_.find(file.path));
}

// Each gets the shortest ending that no other has, but none that reaches the folder which holds them all,
// since that may be called anything on another machine.
void FileIndex::tell_apart(Namesakes& namesakes) {
    if (!namesakes.by_ending.empty()) return;
    const Parts& any = namesakes.files.begin()->first;
    std::ptrdiff_t shared = std::ssize(any) - 1;
    for (const auto& [parts, file] : namesakes.files) {
        const auto end = std::mismatch(any.rbegin(), any.rbegin() + shared, parts.rbegin(), parts.rend() - 1);
        shared = end.first - any.rbegin();
    }
    // They are sorted by their endings, so the most alike are neighbours.
    for (auto at = namesakes.files.begin(); at != namesakes.files.end(); ++at) {
        const Parts& parts = at->first;
        const auto alike = [&](auto other) {
            return std::ranges::mismatch(parts, other->first).in1 - parts.begin();
        };
        const std::ptrdiff_t before = at == namesakes.files.begin() ? 0 : alike(std::prev(at));
        const std::ptrdiff_t after = std::next(at) == namesakes.files.end() ? 0 : alike(std::next(at));
        const std::ptrdiff_t depth = std::min(std::max(before, after) + 1, std::ssize(parts) - shared);
        at->second->depth = namesakes.files.size() == 1 ? 0 : static_cast<std::uint32_t>(depth);
        namesakes.by_ending.emplace(Parts(parts.begin(), parts.begin() + depth), at->second);
    }
}

SavedFile FileIndex::name(std::uint32_t asset, std::uint64_t digest) {
    const Entry& entry = entries_[asset];
    if (entry.file->path.empty()) return {.digest = digest};
    tell_apart(namesakes_.at(entry.file->parts.front()));
    return {entry.file->path, entry.file->depth, entry.options, digest};
}

const FileIndex::Versions& FileIndex::versions(File& file, DigestOf digest_of) {
    if (file.versions) return *file.versions;
    Versions found;
    bool all_read = true;
    for (const auto& [order, asset] : file.assets) {
        found.by_digest.try_emplace(digest_of(asset), asset);
        found.newest[entries_[asset].options] = asset;
        all_read = all_read && entries_[asset].is_read;
    }
    found.are_unrelated = !all_read && found.by_digest.size() > found.newest.size();
    return file.versions.emplace(std::move(found));
}

std::uint32_t FileIndex::find(const SavedFile& saved, DigestOf digest_of) {
    const Parts parts = parts_of(saved.path);
    if (File* const file = find_by_path(saved, parts)) {
        if (saved.digest_first && !versions(*file, digest_of).by_digest.contains(saved.digest)) {
            if (const auto same = find_by_digest(saved, parts, digest_of)) return *same;
        }
        return choose_version(*file, saved, digest_of);
    }
    if (const auto same = find_by_digest(saved, parts, digest_of)) return *same;

    if (saved.path.empty()) {
        fail(ErrorCode::not_found, "the save shows an image that was made from pixels, and the engine has "
                                   "none like it; see name_image");
    }
    const auto group = namesakes_.find(parts.front());
    if (group == namesakes_.end()) fail_to_find(saved, "is not loaded");
    const std::map<Parts, File*>& files = group->second.files;
    const std::string first = in_quotes(files.begin()->second->path);
    if (files.size() == 1)
        fail_to_find(saved,
                     "is not loaded: it is " + in_quotes(saved.path) + ", and " + first + " is another file");
    if (saved.digest_first) {
        // Copies of one file, in the saved folder if any is there, leave no doubt about what to show.
        const Parts ending(parts.begin(), parts.begin() + std::min<std::ptrdiff_t>(2, std::ssize(parts)));
        std::vector<File*> all, near;
        for (const auto& [whole, file] : files) {
            all.push_back(file);
            if (std::ranges::mismatch(ending, whole).in1 == ending.end()) near.push_back(file);
        }
        const std::vector<File*>& copies = near.empty() ? all : near;
        const std::uint32_t chosen = choose_version(*copies.front(), saved, digest_of);
        const auto is_copy = [&](File* file) {
            return versions(*file, digest_of).by_digest.contains(digest_of(chosen));
        };
        if (std::ranges::all_of(copies, is_copy)) return chosen;
    }
    fail_to_find(saved, "was " + in_quotes(saved.path) + "; several files have that name, such as " + first +
                            " and " + in_quotes(files.rbegin()->second->path) +
                            ", and none is clearly that one");
}

FileIndex::File* FileIndex::find_by_path(const SavedFile& saved, const Parts& parts) {
    const auto group = namesakes_.find(parts.front());
    if (saved.path.empty() || group == namesakes_.end()) return nullptr;
    if (!saved.digest_first) {
        if (const auto same = files_.find(saved.path); same != files_.end()) return &same->second;
        if (is_still_with_program(saved.path)) return nullptr;
    }

    // A file counts if it shares enough of the ending to tell it from its namesakes, both then and now.
    tell_apart(group->second);
    File* longest = nullptr;
    File* as_saved = nullptr;
    Parts ending;
    for (const std::string& part : parts) {
        ending.push_back(part);
        const auto next = group->second.files.lower_bound(ending);
        if (next == group->second.files.end() ||
            std::ranges::mismatch(ending, next->first).in1 != ending.end())
            break;
        const auto [first, end] = group->second.by_ending.equal_range(ending);
        if (first == end) continue;
        if (std::next(first) != end) return nullptr;
        const Parts& whole = first->second->parts;
        if (std::ranges::mismatch(parts, whole).in1 - parts.begin() < std::int64_t{saved.depth}) continue;
        longest = first->second;
        if (ending.size() == saved.depth) as_saved = longest;
    }
    return as_saved == nullptr || as_saved == longest ? longest : nullptr;
}

std::optional<std::uint32_t> FileIndex::find_by_digest(const SavedFile& saved, const Parts& parts,
                                                       DigestOf digest_of) {
    if (by_digest_.empty()) {
        for (auto& [path, file] : files_) {
            for (const auto& [digest, asset] : versions(file, digest_of).by_digest)
                by_digest_[digest][file.parts.front()].push_back(&file);
        }
    }
    const auto alike = by_digest_.find(saved.digest);
    if (alike == by_digest_.end()) return std::nullopt;
    const auto namesakes = alike->second.find(parts.front());
    const bool has_namesakes = namesakes != alike->second.end();
    const std::vector<File*>& files = (has_namesakes ? namesakes : alike->second.begin())->second;
    const bool several = files.size() > 1 || (!has_namesakes && alike->second.size() > 1);
    if (several && !saved.digest_first && !saved.path.empty()) {
        fail_to_find(saved, "is not loaded from " + in_quotes(saved.path) +
                                ", and several files have the same contents, such as " +
                                in_quotes(files.front()->path));
    }
    return versions(*files.front(), digest_of).by_digest.at(saved.digest);
}

std::uint32_t FileIndex::choose_version(File& file, const SavedFile& saved, DigestOf digest_of) {
    const Versions& all = versions(file, digest_of);
    if (const auto same = all.by_digest.find(saved.digest); same != all.by_digest.end()) return same->second;
    if (all.are_unrelated) fail_to_find(saved, "has changed, and several files have that name");
    if (saved.digest_first) return file.assets.rbegin()->second;
    if (const auto alike = all.newest.find(saved.options); alike != all.newest.end()) return alike->second;
    if (all.newest.size() > 1)
        fail_to_find(saved, "is loaded with several options, none of them the saved ones");
    return all.newest.begin()->second;
}

void FileIndex::fail_to_find(const SavedFile& saved, const std::string& cause) const {
    fail(ErrorCode::not_found, "the save shows the " + noun_ + " " +
                                   in_quotes(saved.path.substr(saved.path.rfind('/') + 1)) + ", which " +
                                   cause);
}

}  // namespace strata::detail
