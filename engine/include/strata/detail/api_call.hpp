/// @file
/// Which call of the game's an Error is about. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/visibility.hpp>

#include <source_location>

namespace strata::detail {

/// The function in which a check stands. If that is a public one, the error is named after it at no cost.
using CallSite = std::source_location;

struct CallUnderWay {
    const char* function = nullptr;  ///< As the compiler spells it.
    bool in_engine = false;          ///< False where the game's own callbacks may be running inside it.
};
STRATA_ONE_PER_PROGRAM inline thread_local constinit CallUnderWay call_under_way;

/// Stands first in a public function whose checks lie deeper, so that their errors are named after it. The
/// calls that the engine makes for it leave the name alone.
class ApiCall {
public:
    explicit ApiCall(CallSite site = CallSite::current()) : ApiCall(site.function_name()) {}
    /// For the rest of a call that had to wait.
    explicit ApiCall(const char* function) {
        if (!was_in_engine_) call_under_way = {function, true};
    }
    ApiCall(const ApiCall&) = delete;
    ApiCall& operator=(const ApiCall&) = delete;
    ~ApiCall() { call_under_way = {outer_function_, was_in_engine_}; }

private:
    // Apart, since reading at once what has just been written in two pieces stalls the processor.
    const char* outer_function_ = call_under_way.function;
    bool was_in_engine_ = call_under_way.in_engine;
};

/// Held while the game's callbacks may run, so that the calls which they make go by their own names.
class CallbackScope {
public:
    CallbackScope() { call_under_way.in_engine = false; }
    CallbackScope(const CallbackScope&) = delete;
    CallbackScope& operator=(const CallbackScope&) = delete;
    ~CallbackScope() { call_under_way.in_engine = was_in_engine_; }

private:
    bool was_in_engine_ = call_under_way.in_engine;
};

}  // namespace strata::detail
