// The `{name}` that stands for an argument in a message.
#pragma once

#include <strata/function_ref.hpp>

#include <string_view>

namespace strata::detail {

bool is_placeholder_name(std::string_view name);

// Goes through a message from its start. "{{" and "}}" give one brace as text, and so does any other brace
// that is no part of a placeholder.
void split_placeholders(std::string_view message, FunctionRef<void(std::string_view)> on_text,
                        FunctionRef<void(std::string_view)> on_name);

}  // namespace strata::detail
