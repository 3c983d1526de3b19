#include "base/portable_path.hpp"

#include <map>
#include <mutex>
#include <ranges>

namespace strata::detail {

namespace {

struct NamedFolders {
    std::mutex mutex;
    std::map<std::u8string, std::string> names;  // by `folder_text`
};

NamedFolders& named_folders() {
    static NamedFolders folders;
    return folders;
}

std::u8string folder_text(const std::filesystem::path& path) {
    return (path / "").generic_u8string();
}

std::string tidy_text(const std::filesystem::path& path) {
    std::u8string text = path.lexically_normal().generic_u8string();
    if (text.size() > 1 && text.ends_with(u8'/')) text.pop_back();
    return text.empty() ? "." : std::string(text.begin(), text.end());
}

}  // namespace

void name_folder(const std::filesystem::path& folder, std::string name) {
    NamedFolders& folders = named_folders();
    const std::scoped_lock lock(folders.mutex);
    folders.names[folder_text(folder)] = std::move(name);
}

std::string portable_path(const std::filesystem::path& path) {
    const std::u8string text = folder_text(path);
    NamedFolders& folders = named_folders();
    const std::scoped_lock lock(folders.mutex);
    // An inner folder sorts after the one that it lies in.
    for (const auto& [folder, name] : std::views::reverse(folders.names)) {
        if (text.starts_with(folder)) return name + "/" + tidy_text(text.substr(folder.size()));
    }
    return tidy_text(path);
}

}  // namespace strata::detail
