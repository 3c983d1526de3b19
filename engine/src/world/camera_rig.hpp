// Cameras and the transforms of layers: everything that decides where a layer appears.
#pragma once

#include "base/ids.hpp"
#include "geometry/projection.hpp"

#include <strata/effect.hpp>

#include <optional>
#include <vector>

namespace strata::detail {

struct CameraPose {
    Vec2 center{};
    double zoom = 1;
    double angle = 0;

    bool operator==(const CameraPose&) const = default;
};

// The default is the world's.
struct LayerTransform {
    Vec2 parallax{1, 1};
    double scale = 1;
    double zoom_rate = 1;
    double angle = 0;

    bool operator==(const LayerTransform&) const = default;
};

// Stands for world coordinates where a layer's are expected.
inline constexpr LayerIndex world_space = none;
inline constexpr CameraIndex main_camera = 0;

// A checked View.
struct ViewSpec {
    CameraIndex camera = main_camera;
    Rect target{};                  // in screen pixels
    std::vector<LayerId> layers{};  // empty: all
    bool clear = true;
    std::vector<Effect> effects{};
    ImageId into = none;
    AssetRef kept{};  // that image
    std::optional<Color> background{};

    bool shows(LayerId layer) const { return layers.empty() || std::ranges::count(layers, layer) > 0; }
};

class CameraRig {
public:
    // What a game has asked of a camera.
    struct CameraSettings {
        CameraPose pose;  // before the bounds apply, so that the order of setting centre and zoom is free
        Vec2 view_size{};
        Vec2 shake{};
        bool keeps_awake = true;
    };

    CameraRig(Vec2 viewport, const std::optional<Rect>& bounds);

    Rect screen() const { return {{0, 0}, screen_size_}; }
    // The cameras stay where they are, and those that saw all of the screen still do.
    void resize_screen(Vec2 size);
    const std::optional<Rect>& bounds() const { return bounds_; }
    void set_bounds(const std::optional<Rect>& bounds);

    CameraIndex add_camera();
    // Takes one away again, if it is the newest.
    void discard_camera(CameraIndex camera) {
        if (camera + 1 == camera_count()) cameras_.pop_back();
    }
    CameraIndex camera_count() const { return size32(cameras_); }
    const CameraSettings& settings(CameraIndex camera) const { return cameras_[camera].settings; }
    const CameraPose& pose(CameraIndex camera) const { return cameras_[camera].now; }
    void set_camera(CameraIndex camera, const CameraSettings& settings);
    // Nothing about the camera is interpolated until the next tick.
    void cut(CameraIndex camera);
    std::uint64_t cut_count(CameraIndex camera) const { return cameras_[camera].cut_count; }

    // For a new layer, whose index may have been used before.
    void reset_layer(LayerIndex layer, const LayerTransform& transform);
    const LayerTransform& transform(LayerIndex layer) const { return layers_[layer].now; }
    void set_transform(LayerIndex layer, const LayerTransform& transform);

    // Changes are interpolated only between these two.
    void begin_tick();
    void end_tick() { ticking_ = false; }

    // How a layer appears in a part of the screen, at a share of the way from the last tick to this one.
    Projection projection(LayerIndex layer, CameraIndex camera, const Rect& target, double share = 1) const;

    // The same as it is drawn, with the camera's shake. These two also take `world_space`.
    Projection drawn_projection(LayerIndex layer, CameraIndex camera, const Rect& target, double share) const;

    // The box around what a camera sees of a layer, by its own view size.
    Rect view_bounds(LayerIndex layer, CameraIndex camera) const {
        const Rect view{{}, settings(camera).view_size};
        return projection(layer, camera, view).from_screen(view);
    }

    // Whether two layers (or `world_space`) share their coordinates wherever the camera is.
    bool aligned(LayerIndex a, LayerIndex b) const {
        if (a == b) return true;
        if (a == world_space || b == world_space) return layers_[a == world_space ? b : a].is_world;
        return transform(a) == transform(b);
    }
    // Under the main camera.
    const Similarity& to_world(LayerIndex layer) const;

    // A clock that ticks with every change above, and whether two layers have slid over each other since.
    std::uint64_t revision() const { return revision_; }
    bool transformed_since(LayerIndex layer, std::uint64_t revision) const {
        return layers_[layer].changed_at > revision;
    }
    bool shifted_since(LayerIndex a, LayerIndex b, std::uint64_t revision) const;

private:
    struct CameraState {
        CameraSettings settings;
        CameraPose now, before;
        Vec2 shake_before{};
        std::uint64_t changed_at = 0;
        std::uint64_t cut_count = 0;
        bool cut = false;
    };
    struct LayerState {
        LayerTransform now, before{};
        bool is_world = true;
        std::uint64_t changed_at = 0;
        mutable Similarity to_world{};
        mutable std::uint64_t mapped_at = 0;
    };

    Vec2 viewport_;
    Vec2 screen_size_ = viewport_;
    std::optional<Rect> bounds_;
    std::vector<CameraState> cameras_;
    std::vector<LayerState> layers_;
    std::uint64_t revision_ = 1;
    bool ticking_ = false;
};

}  // namespace strata::detail
