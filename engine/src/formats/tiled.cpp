#include "base/check.hpp"
#include "formats/level_formats.hpp"

namespace strata::detail {

Level load_tiled(LevelLoad& load) {
    fail(ErrorCode::bad_file, path_text(load.path()) + ": Tiled maps cannot be read yet");
}

}  // namespace strata::detail
