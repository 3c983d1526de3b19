#include "base/browser_storage.hpp"

#include <cstdlib>
#include <memory>

#ifdef __EMSCRIPTEN__
// In cmake/shipping/web/runtime.js.
extern "C" char* strata_store_file(const char* path, const char* bytes, std::ptrdiff_t size);
#endif

namespace strata::detail {

std::optional<std::string> store_in_browser([[maybe_unused]] const std::filesystem::path& path,
                                            [[maybe_unused]] std::optional<std::string_view> bytes) {
#ifdef __EMSCRIPTEN__
    const std::unique_ptr<char, decltype(&std::free)> refusal(
        strata_store_file(path.c_str(), bytes ? bytes->data() : nullptr, bytes ? std::ssize(*bytes) : -1),
        std::free);
    if (refusal) return refusal.get();
#endif
    return std::nullopt;
}

}  // namespace strata::detail
