/// @file
/// What a child takes from its parent besides the pose.
#pragma once

namespace strata {

/// Options for Instance::set_parent.
struct ParentOptions {
    /// It is on its parent's layer and is drawn directly in front of it, also under `y_sort`. Its own Z calls
    /// move it among the siblings that do the same.
    bool z_order = false;
    bool visibility = false;  ///< It is drawn only while its parent is shown.
    bool opacity = false;     ///< Its opacity is multiplied by the one that its parent is drawn with.

    bool operator==(const ParentOptions&) const = default;
};

}  // namespace strata
