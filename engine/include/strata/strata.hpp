/// @file
/// All of Strata.
#pragma once

#include <strata/app.hpp>
#include <strata/camera.hpp>
#include <strata/canvas.hpp>
#include <strata/color.hpp>
#include <strata/component.hpp>
#include <strata/devices.hpp>
#include <strata/drawable.hpp>
#include <strata/engine.hpp>
#include <strata/error.hpp>
#include <strata/filter.hpp>
#include <strata/graphics.hpp>
#include <strata/image.hpp>
#include <strata/input.hpp>
#include <strata/instance.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/log.hpp>
#include <strata/math.hpp>
#include <strata/nine_patch.hpp>
#include <strata/object_type.hpp>
#include <strata/particles.hpp>
#include <strata/random.hpp>
#include <strata/renderer.hpp>
#include <strata/shape.hpp>
#include <strata/subscription.hpp>
#include <strata/tiled_background.hpp>
#include <strata/view.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
