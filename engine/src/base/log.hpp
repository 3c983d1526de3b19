// Messages to the logger named `strata::logger_name`. They are plain text, never format strings.
#pragma once

#include <string_view>

namespace strata::detail {

void log_debug(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

}  // namespace strata::detail
