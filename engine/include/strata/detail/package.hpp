/// @file
/// What `strata_package` tells the engine. Nothing in `strata::detail` is for games.
#pragma once

namespace strata::detail {

/// The texts are UTF-8, and last as long as the program.
struct Package {
    const char* name = "";   ///< The game's. Empty in a program that is not packaged.
    const char* icon = "";   ///< An image file, relative to `program_folder`. Empty: none.
    const char* title = "";  ///< What players know the game as.
};

/// Makes the program a packaged one while it lives.
class PackageMark {
public:
    explicit PackageMark(const Package& package) noexcept;
    PackageMark(const PackageMark&) = delete;
    PackageMark& operator=(const PackageMark&) = delete;
    ~PackageMark();
};

}  // namespace strata::detail
