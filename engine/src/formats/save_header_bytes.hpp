// A save's header as tagged values. docs/reference/file-formats.md describes them.
#pragma once

#include <strata/formats/save_header.hpp>

#include <string>
#include <string_view>

namespace strata::detail {

// An empty header takes no bytes. Throws `invalid_argument` or `limit_exceeded`.
std::string save_header_bytes(const SaveHeader& header);

// Throws `bad_file`, in a message that starts with `name`.
SaveHeader save_header_from(std::string_view bytes, std::string_view name);

}  // namespace strata::detail
