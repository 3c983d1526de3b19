// Turns the lights that a view has come upon into the triangles of its light map.
//
// A light is a fan over what it reaches, textured with its falloff. That needs no shader, so every painter
// has shadows. A fan is kept until its light or an occluder within reach changes.
#pragma once

#include "render/batcher.hpp"
#include "render/light/shadow_casters.hpp"

namespace strata::detail {

class Lighting {
public:
    explicit Lighting(ImageStore& images) : images_(images) {}

    void begin_frame();
    // Is due after the view's last layer. It does nothing unless one is lit.
    void add_light_map(World& world, const ViewSpec& view, const Shot& shot, Color ambient, Batcher& batcher);

private:
    struct PlacedLight;
    struct Fan {
        std::size_t bytes() const { return corners.capacity() * sizeof(glm::vec2); }

        std::uint64_t digest = 0;  // of all that it follows from
        bool is_soft = false;      // it is then one fan for each point of a ring
        std::vector<glm::vec2> corners{};
    };

    const Fan& trace(World& world, const ViewSpec& view, const PlacedLight& light);
    AtlasTile falloff(Atlas& atlas);

    ImageStore& images_;
    ImageId falloff_ = none;
    AssetRef kept_falloff_;
    ShadowCasters casters_;
    FrameCache<Fan> fans_;
};

}  // namespace strata::detail
