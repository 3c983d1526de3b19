/// @file
/// Symbols that a program and its shared libraries must share. Nothing in `strata::detail` is for games.
#pragma once

// For what a header defines and there must be only one of, even if a game hides its symbols. A template
// is as hidden as its arguments, so the namespace of a header that declares a component has it too.
#if __has_cpp_attribute(gnu::visibility) && !defined(_WIN32)
#define STRATA_ONE_PER_PROGRAM [[gnu::visibility("default")]]
#else
#define STRATA_ONE_PER_PROGRAM
#endif
