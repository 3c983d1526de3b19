// The engine's libraries are the same in every build. `strata_package` makes a program a packaged one by
// compiling one more source file into it:
//
//     #include <strata/detail/package.hpp>
//
//     [[gnu::init_priority(101)]] static const strata::detail::PackageMark mark({"my_game", "icon.png"});
//
// - The file must be a source of the executable itself, since a linker drops it from a static library. It
//   must be only in the executable that goes into the package, and not in the one that its author runs.
// - The priority puts it before the game's own globals, so that their errors are reported too.
// - The name is the title of the error dialog, and names the log's folder until the game asks for its own.
// - The icon's path is relative to `program_folder`, so the package must hold that file. App gives it to the
//   window. A web page has its own icon, and passes "".
//
// An exception that leaves `main` then reaches `report_error` through std::terminate, so `main` needs no
// `try`. Emscripten hands such an exception to the page instead, unless something around `main` is
// `noexcept`.
#include "base/package.hpp"

#include <strata/error_report.hpp>
#include <strata/packaged.hpp>

namespace strata {

detail::PackageMark::PackageMark(const Package& package) noexcept {
    this_package = package;
    report_uncaught_errors();
}

detail::PackageMark::~PackageMark() {
    this_package = {};
}

bool is_packaged() {
    return detail::has_package();
}

}  // namespace strata
