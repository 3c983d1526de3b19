// The manual's formulas for light, worked out pixel by pixel from outlines on the screen.
#pragma once

#include "geometry/vector.hpp"
#include "sdl/easel.hpp"

#include <glm/trigonometric.hpp>

namespace strata::test {

struct LightModel {
    struct Lamp {
        Vec2 at;
        LightDef def;  // in pixels of the picture
        double angle = 0;
    };

    // A polygon of either winding. Light stops where it leaves one.
    void add_polygon(std::vector<Vec2> points) {
        double area = 0;
        for (std::size_t i = 0; i < points.size(); ++i)
            area += detail::cross(points[i], points[(i + 1) % points.size()]);
        if (area < 0) std::ranges::reverse(points);
        for (std::size_t i = 0; i < points.size(); ++i)
            sides.emplace_back(points[i], points[(i + 1) % points.size()]);
    }

    bool sees(const Lamp& lamp, Vec2 eye, Vec2 p) const {
        using detail::cross;
        const double off_axis =
            std::remainder(glm::degrees(std::atan2(p.y - eye.y, p.x - eye.x)) - lamp.angle, 360);
        if (std::abs(off_axis) > lamp.def.cone / 2) return false;
        return !lamp.def.shadows || std::ranges::none_of(sides, [&](const auto& side) {
            const auto [a, b] = side;
            return cross(b - a, eye - a) > 0 && cross(b - a, p - a) < 0 && cross(a - eye, p - eye) >= 0 &&
                   cross(p - eye, b - eye) >= 0;
        });
    }

    // Nothing close to the edge of a shadow. `normal` is on the screen.
    std::optional<Color> at(int x, int y, Color color, Vec2 normal = {}) const {
        const Vec2 p{x + 0.5, y + 0.5};
        glm::dvec4 light = channels_of(ambient);
        for (const Lamp& lamp : lamps) {
            const double root =
                std::max(0.0, 1 - detail::dot(p - lamp.at, p - lamp.at) / std::pow(lamp.def.radius, 2));
            if (root == 0) continue;
            const int points = lamp.def.softness > 0 ? 8 : 1;
            double seen = 0;
            for (int point = 0; point < points; ++point) {
                const Vec2 eye = lamp.at + heading(lamp.angle + 11.25 + 45 * point) * lamp.def.softness;
                const bool is_seen = sees(lamp, eye, p);
                for (const Vec2 nudge : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
                    if (sees(lamp, eye, p + nudge * doubt) != is_seen) return std::nullopt;
                }
                seen += is_seen ? 1.0 / points : 0;
            }
            const double up = std::sqrt(std::max(0.0, 1 - detail::dot(normal, normal)));
            const double facing =
                std::clamp(up + detail::dot(normal, lamp.at - p) / lamp.def.height, 0.0, 2.0);
            light += channels_of(lamp.def.color) * (lamp.def.intensity * root * root * seen * facing);
        }
        return color_of(channels_of(color) * glm::min(light, 2.0));
    }

    // The light map has 8 bits for twice white, and each light is rounded to them.
    std::string mismatch(const Picture& picture, Color color) const {
        return picture.mismatch([&](int x, int y) { return at(x, y, color); },
                                3 + static_cast<int>(lamps.size()));
    }

    Color ambient{32, 32, 48};
    std::vector<Lamp> lamps;
    std::vector<std::pair<Vec2, Vec2>> sides;
    double doubt = 0.06;
};

inline constexpr Color floor_color{200, 180, 160};

// Makes the studio's layer a lit floor.
inline void lay_floor(Studio& s) {
    s.layer.set_lit(true);
    s.put(s.solid(floor_color), {{-1000, -1000}, {1000, 1000}});
}

inline Instance put_light(Studio& s, Vec2 at, const LightDef& def, Layer layer = {}) {
    const Instance lamp = (layer ? layer : s.layer).spawn(s.sprite, at);
    lamp.add(Light(def));
    return lamp;
}

}  // namespace strata::test
