#pragma once

#include "base/log.hpp"
#include "formats/source_file.hpp"

#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace strata::detail {

// What one load could not honour. Each message is logged and kept once.
class Warnings {
public:
    struct Entry {
        std::filesystem::path file;
        std::string message;

        std::string text() const { return path_text(file).append(": ").append(message); }
    };

    void add(const std::filesystem::path& file, std::string_view message) {
        Entry entry{file, std::string(message)};
        if (!seen_.insert(entry.text()).second) return;
        if (!is_quiet_) log_warning(entry.text());
        entries_.push_back(std::move(entry));
    }

    // For work in the background, whose warnings must not come at a time that depends on the disk.
    void keep_quiet() { is_quiet_ = true; }
    // Logs what has been kept quiet, but for what is among the `logged`, to which it adds.
    void speak_up(std::unordered_set<std::string>* logged = nullptr) {
        if (!std::exchange(is_quiet_, false)) return;
        for (const Entry& entry : entries_) {
            if (logged == nullptr || logged->insert(entry.text()).second) log_warning(entry.text());
        }
    }

    const std::vector<Entry>& entries() const { return entries_; }
    std::vector<std::string> messages() const {
        std::vector<std::string> texts;
        texts.reserve(entries_.size());
        for (const Entry& entry : entries_) texts.push_back(entry.text());
        return texts;
    }

private:
    std::vector<Entry> entries_;
    std::unordered_set<std::string> seen_;
    bool is_quiet_ = false;
};

}  // namespace strata::detail
