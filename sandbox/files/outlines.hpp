// What the viewer draws over a document to show where things are.
#pragma once

#include "files/document.hpp"

namespace sandbox {

// The objects that have no picture.
void outline_objects(strata::Renderer& renderer, const Document& document);
// The levels of a world, with their names. Those that are broken are red.
void outline_levels(strata::Renderer& renderer, const Document& document);

}  // namespace sandbox
