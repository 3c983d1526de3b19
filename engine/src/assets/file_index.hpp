// How a save names the file that an asset came from, and finds it again in another process, whatever the
// order of loading and wherever the game is installed. docs/reference/saves.md has the rules.
#pragma once

#include <strata/function_ref.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace strata::detail {

struct SavedFile {
    std::string path{};  // from the program's folder, with slashes; empty for an asset that has no name
    // How many of the path's last parts told it from the other loaded files of its name; 0 if there were
    // none.
    std::uint32_t depth = 0;
    std::uint64_t options = 0;  // those that it was loaded with
    std::uint64_t digest = 0;   // of its contents and options
    // Release 1.0 kept only the innermost folder and no options, so its saves go by the digest first.
    bool digest_first = false;

    auto operator<=>(const SavedFile&) const = default;
};

// The caller numbers the assets, densely. A file has several if it was loaded with other options, or again
// after it had changed. No call's time grows faster than the logarithm of their number, once tables that are
// made on demand stand.
class FileIndex {
public:
    using DigestOf = FunctionRef<std::uint64_t(std::uint32_t asset)>;

    struct Origin {
        std::filesystem::path path{};  // a relative one starts at the program's folder
        std::uint64_t options = 0;
        bool is_read = true;  // from that file, so that it replaces older ones; false for a mere name
    };

    // Errors call an asset by the noun.
    explicit FileIndex(std::string noun) : noun_(std::move(noun)) {}
    FileIndex(const FileIndex&) = delete;
    FileIndex& operator=(const FileIndex&) = delete;
    ~FileIndex() = default;

    // Adds an asset or renames one, as the newest of its file. Returns the one that it replaces: the newest
    // so far of that file and those options.
    std::optional<std::uint32_t> enter(std::uint32_t asset, const Origin& origin);
    void leave(std::uint32_t asset);
    bool contains(std::uint32_t asset) const {
        return asset < entries_.size() && entries_[asset].file != nullptr;
    }
    bool is_replaced(std::uint32_t asset) const;
    // With those options. Another path counts only if the same ending tells it from its namesakes, as after a
    // move.
    bool has(const SavedFile& saved);
    SavedFile name(std::uint32_t asset, std::uint64_t digest);
    // Throws `not_found`.
    std::uint32_t find(const SavedFile& saved, DigestOf digest_of);

private:
    using Parts = std::vector<std::string>;  // of a path, from the file's name outwards

    struct Versions {
        std::map<std::uint64_t, std::uint32_t> by_digest;
        std::map<std::uint64_t, std::uint32_t> newest;  // by options
        bool are_unrelated = false;                     // different assets were merely given one name
    };
    struct File {
        std::string path;
        Parts parts;
        std::map<std::uint64_t, std::uint32_t> assets{};  // by Entry::order
        std::map<std::uint64_t, std::uint32_t> latest{};  // by options, until that one leaves
        std::uint32_t depth = 0;
        std::optional<Versions> versions{};
    };
    struct Namesakes {
        std::map<Parts, File*> files;
        std::multimap<Parts, File*> by_ending;  // each under the parts that tell it apart; empty until needed
    };
    struct Entry {
        File* file = nullptr;
        std::uint64_t options = 0;
        bool is_read = false;
        std::uint64_t order = 0;
    };

    static void tell_apart(Namesakes& namesakes);
    const Versions& versions(File& file, DigestOf digest_of);
    File* find_by_path(const SavedFile& saved, const Parts& parts);
    std::optional<std::uint32_t> find_by_digest(const SavedFile& saved, const Parts& parts,
                                                DigestOf digest_of);
    std::uint32_t choose_version(File& file, const SavedFile& saved, DigestOf digest_of);
    [[noreturn]] void fail_to_find(const SavedFile& saved, const std::string& cause) const;

    std::string noun_;
    std::vector<Entry> entries_;
    std::uint64_t last_order_ = 0;
    std::map<std::string, File> files_;           // by path
    std::map<std::string, Namesakes> namesakes_;  // by the file's name
    // By digest and then the file's name; empty until needed.
    std::map<std::uint64_t, std::map<std::string, std::vector<File*>>> by_digest_;
};

}  // namespace strata::detail
