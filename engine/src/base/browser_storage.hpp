// In a browser, files are in memory, and last only if its storage has a copy.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

// Waits until the browser has stored these bytes for a full path, or has deleted its copy if there are none.
// Returns why it would not, and then its copy is as it was. On other platforms this does nothing.
std::optional<std::string> store_in_browser(const std::filesystem::path& path,
                                            std::optional<std::string_view> bytes);

}  // namespace strata::detail
