// The pictures in assets/.
#pragma once

#include <strata/strata.hpp>

#include <string_view>
#include <vector>

namespace sandbox {

// Found from where the program is, so it can be run from anywhere.
std::filesystem::path assets_folder();

// Defines a type under the name of the newest layout, since the scenes share an engine.
strata::ObjectType define_type(strata::Engine& engine, strata::TypeDef def);

// Loads assets/<name>.png.
strata::Image load_picture(strata::Engine& engine, std::string_view name, const strata::ImageDef& def = {});

// Loads a picture of equal frames, side by side.
std::vector<strata::Image> load_frames(strata::Engine& engine, std::string_view name, int frame_width,
                                       const strata::ImageDef& def = {});

// A type like `model` for each frame of the picture that `model` is named after.
std::vector<strata::ObjectType> define_frames(strata::Engine& engine, const strata::TypeDef& model,
                                              int frame_width);

// The round, square, six-sided and star-shaped gems of a colour, each with its exact collision shape.
std::vector<strata::ObjectType> define_gems(strata::Engine& engine, std::string_view color,
                                            strata::Family family);

// Adds a layer that shows one picture over the whole screen, wherever the camera is.
void add_backdrop(strata::Engine& engine, strata::Layout layout, std::string_view name);

}  // namespace sandbox
