#include "text/translation/placeholders.hpp"

namespace strata::detail {

namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

}

bool is_placeholder_name(std::string_view name) {
    return !name.empty() && name.find_first_not_of(name_letters) == std::string_view::npos;
}

void split_placeholders(std::string_view message, FunctionRef<void(std::string_view)> on_text,
                        FunctionRef<void(std::string_view)> on_name) {
    for (std::size_t brace = 0; (brace = message.find_first_of("{}")) != std::string_view::npos;) {
        const std::size_t end = message.find_first_not_of(name_letters, brace + 1);
        const bool is_closed = end != std::string_view::npos && message[end] == '}';
        if (message[brace] == '{' && is_closed && end > brace + 1) {
            on_text(message.substr(0, brace));
            on_name(message.substr(brace + 1, end - brace - 1));
            message.remove_prefix(end + 1);
        } else {
            on_text(message.substr(0, brace + 1));
            message.remove_prefix(brace + (message.substr(brace + 1).starts_with(message[brace]) ? 2 : 1));
        }
    }
    on_text(message);
}

}  // namespace strata::detail
