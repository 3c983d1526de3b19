#include "formats/file_finder.hpp"

#include "base/check.hpp"
#include "base/files.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

// Folders that link to each other under several spellings would double the ways with each part of a path.
constexpr std::size_t max_spellings = 64;

// Equal for names that differ only in case or composition. A name that is not UTF-8 stays as it is.
std::string folded(const fs::path& name) {
    std::string text = path_text(name);
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                     static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(result, std::free);
    if (size >= 0) text.assign(reinterpret_cast<const char*>(result), static_cast<std::size_t>(size));
    return text;
}

}  // namespace

bool is_present(const fs::path& path) {
    std::error_code ignored;
    return fs::status(path, ignored).type() != fs::file_type::not_found;
}

FileFinder::FileFinder(const fs::path& file, Redirect redirect, SharedReads* shared)
    : folder_(normal_path(file).parent_path()), redirect_(std::move(redirect)), shared_(shared) {}

template <class T, class Make>
std::shared_ptr<const T> FileFinder::once(const std::string& key, const Make& make) {
    return shared_ != nullptr ? shared_->get<T>(key, make) : std::make_shared<const T>(make());
}

const FileFinder::Listing& FileFinder::listing(const fs::path& folder) {
    std::shared_ptr<const Listing>& known = listings_[folder];
    if (known) return *known;
    known = once<Listing>("listing " + path_text(folder), [&] {
        Listing names;
        std::error_code error;
        for (fs::directory_iterator each(folder.empty() ? "." : folder, error);
             !error && each != fs::directory_iterator(); each.increment(error)) {
            names.emplace(folded(each->path().filename()), each->path().filename());
        }
        return names;
    });
    return *known;
}

// It lists folders even where the system would open the path as it is, so that every system gives the same
// spelling, and so the same names in saves and hashes.
std::vector<fs::path> FileFinder::matches(const fs::path& path) {
    const fs::path rest = path.relative_path();
    std::vector<fs::path> found{path.root_path()};
    auto part = rest.begin();
    if (path.root_path() == folder_.root_path()) {
        for (const fs::path& shared : folder_.relative_path()) {
            if (part == rest.end() || *part != shared) break;
            found.front() /= *part++;
        }
    }
    for (; part != rest.end() && !found.empty(); ++part) {
        const std::string wanted = folded(*part);
        std::vector<fs::path> inner;
        for (const fs::path& folder : found) {
            const auto [first, end] = listing(folder).equal_range(wanted);
            for (auto name = first; name != end; ++name) inner.push_back(folder / name->second);
            // Such as "..", or anything in a folder that may be entered but not listed.
            if (std::error_code ignored; first == end && fs::exists(folder / *part, ignored))
                inner.push_back(folder / *part);
        }
        if (inner.size() > max_spellings) return {};
        found = std::move(inner);
    }
    if (std::ranges::count(found, path) > 0) return {path};
    std::ranges::sort(found);
    return found;
}

fs::path FileFinder::respelled(const fs::path& path) {
    const std::vector<fs::path> all = matches(path);
    if (all.size() > 1 && !is_present(path)) {
        fail(ErrorCode::not_found, in_quotes(path_text(path)) + " does not exist, and could mean " +
                                       in_quotes(path_text(all[0])) + " or " + in_quotes(path_text(all[1])) +
                                       ", which differ from it only in case or accents");
    }
    return all.size() == 1 ? all.front() : path;
}

fs::path FileFinder::find(const fs::path& path) {
    if (const auto known = found_.find(path); known != found_.end()) return known->second;
    fs::path file = respelled(path);
    if (redirect_ && !is_present(file)) {
        const fs::path given = *once<fs::path>("redirect " + path_text(path), [&] {
            const CallbackScope callback;
            return redirect_(path);
        });
        if (!given.empty()) file = respelled(normal_path(given));
        if (is_present(file)) moved_[path] = file;
    }
    return found_[path] = file;
}

fs::path FileFinder::follow(const fs::path& path) {
    fs::path file = find(path);
    if (file != path && !is_present(file)) fail(ErrorCode::not_found, "it needs " + absence(path));
    return file;
}

std::string FileFinder::absence(const fs::path& path) {
    const fs::path file = find(path);
    const std::string text = in_quotes(path_text(path)) + ", which does not exist";
    return file == path ? text
                        : text + "; nor does " + in_quotes(path_text(file)) + ", to which it is redirected";
}

}  // namespace strata::detail
