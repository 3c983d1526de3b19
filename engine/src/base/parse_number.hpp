#pragma once

#include <optional>
#include <string_view>

namespace strata::detail {

// The whole of a text as a finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

}  // namespace strata::detail
