// The commands that take a file from an editor.
#pragma once

#include "options.hpp"

namespace sandbox {

// Writes the file's picture.
void render_file(const Options& options);
// Shows the file in a window, to pan and zoom.
void view_file(const Options& options);

}  // namespace sandbox
