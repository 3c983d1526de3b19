/// @file
/// The one way in which Strata reports a failure.
#pragma once

#include <stdexcept>
#include <string>

namespace strata {

/// The kind of an Error.
enum class ErrorCode {
    invalid_argument,  ///< NaN, infinity, a value out of range, or a null or foreign handle as an argument.
    stale_handle,      ///< A handle whose object is gone, or a call on a null handle.
    not_found,         ///< A name or a file that does not exist.
    bad_file,          ///< A file that exists but cannot be understood.
    limit_exceeded,    ///< Input past a stated limit.
    platform,          ///< SDL or the operating system refused.
};

/// What every rejected call throws. The message names the cause, and the call has changed nothing.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    /// The kind of failure.
    ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

}  // namespace strata
