// Text in other encodings than UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

// Nothing if the system does not know the charset, whose name is in lower case, or the bytes are not in it.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset);

}  // namespace strata::detail
