// A whole world as a document, which a stream fills around the camera.
#pragma once

#include "files/document.hpp"

namespace sandbox {

// `all` are the file's levels. A storey that none of them is on stands for the first.
Document open_world(strata::Engine& engine, const std::filesystem::path& path,
                    const std::vector<strata::LevelInfo>& all, const Storey& storey);

}  // namespace sandbox
