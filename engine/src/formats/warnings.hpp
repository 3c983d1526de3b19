#pragma once

#include "base/log.hpp"
#include "formats/source_file.hpp"

#include <string>
#include <unordered_set>
#include <vector>

namespace strata::detail {

// What one load could not honour. Each message is logged and kept once.
class Warnings {
public:
    void add(const std::filesystem::path& file, std::string_view message) {
        std::string text = path_text(file).append(": ").append(message);
        if (!seen_.insert(text).second) return;
        log_warning(text);
        messages_.push_back(std::move(text));
    }

    const std::vector<std::string>& messages() const { return messages_; }

private:
    std::vector<std::string> messages_;
    std::unordered_set<std::string> seen_;
};

}  // namespace strata::detail
