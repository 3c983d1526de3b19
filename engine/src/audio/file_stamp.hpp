// Tells whether a file has changed, nearly always without reading it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace strata::detail {

class FileStamp {
public:
    FileStamp() = default;
    explicit FileStamp(const std::filesystem::path& path);

    bool is_current(const std::filesystem::path& path);

private:
    std::uintmax_t size_ = 0;
    std::filesystem::file_time_type written_{};
    // Only while the file is so new that another write could get the same time.
    std::optional<std::uint64_t> digest_;
};

}  // namespace strata::detail
