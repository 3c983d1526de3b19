/// @file
/// The one way in which Strata reports a failure.
///
/// These hold everywhere, and no other comment repeats them:
///
/// - NaN, infinity, an empty `std::function`, a number outside the range that its comment gives, and a handle
///   of another engine are invalid arguments.
/// - A call on a handle that is null or whose object is gone throws `stale_handle`, and so does a free
///   function for the handle that it acts on. Handles to what ends by itself (Subscription, Timer, Tween,
///   Sequence, Voice) are harmless instead.
/// - A lookup by name throws `not_found`, and its `find_` twin gives null. Only Engine::family and
///   Audio::group make what they lack.
#pragma once

#include <stdexcept>
#include <string>

namespace strata {

/// The kind of an Error.
enum class ErrorCode {
    invalid_argument,  ///< A bad value or handle as an argument, or a call that is not allowed just now.
    stale_handle,      ///< A handle whose object is gone, or a call on a null handle.
    not_found,         ///< A name or a file that does not exist.
    bad_file,          ///< A file that exists but cannot be understood.
    limit_exceeded,    ///< Input past a stated limit.
    platform,          ///< SDL or the operating system refused.
};

/// What every rejected call throws. The message names the call and the cause, and the call has changed
/// nothing unless its comment says otherwise.
class Error : public std::runtime_error {
public:
    /// A game may throw its own, as from a component's `validate`.
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    /// The kind of failure.
    ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

}  // namespace strata
