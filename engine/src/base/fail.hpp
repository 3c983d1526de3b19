// Throwing an Error whose message starts with the name of the call that was refused.
#pragma once

#include <strata/detail/api_call.hpp>
#include <strata/error.hpp>

#include <string>
#include <string_view>

namespace strata::detail {

// "<call>: <cause>"
[[noreturn]] void fail(ErrorCode code, std::string_view cause, CallSite site = CallSite::current());
// Throws `stale_handle`: "<call> was called on <handle>".
[[noreturn]] void fail_called_on(std::string_view handle, CallSite site);

// The message without the call, for an error that is wrapped in another or logged.
std::string cause_of(const Error& error);

// "Instance::position" from a function's signature. Empty unless games call that function.
std::string_view public_name(std::string_view signature);

}  // namespace strata::detail
