#pragma once

#include "base/fail.hpp"
#include "base/files.hpp"

#include <new>

namespace strata::detail {

// Runs a loader. A file that is within the limits may still need more memory than the machine has left.
template <class Load> decltype(auto) within_memory(const std::filesystem::path& path, const Load& load) {
    try {
        return load();
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::limit_exceeded, path_text(path) + ": there is not enough memory to load it");
    }
}

}  // namespace strata::detail
