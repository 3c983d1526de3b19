/// @file
/// Materials in use: their parameters, and the values that one instance, layer or view gives them.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/image.hpp>
#include <strata/math.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

namespace detail {
struct EffectAccess;
struct MaterialData;
}  // namespace detail

/// A number, a Vec2, a Color or an Image. A shader sees a `float`, a `vec2`, a `vec4` or a function.
class ParamValue {
public:
    /// Which of the four it is.
    enum class Kind : std::uint8_t { number, vector, color, image };

    /// A number.
    ParamValue(double number = 0) : numbers_{number} {}
    /// A vector.
    ParamValue(Vec2 vector) : numbers_{vector.x, vector.y}, kind_(Kind::vector) {}
    /// A colour. A shader sees channels from 0 to 1, with straight alpha.
    ParamValue(Color color)
        : numbers_{color.r * 1.0, color.g * 1.0, color.b * 1.0, color.a * 1.0}, kind_(Kind::color) {}
    /// An image. A null one is a white pixel.
    ParamValue(const Image& image) : image_(image), kind_(Kind::image) {}

    /// Which of the four it is.
    Kind kind() const { return kind_; }
    /// The value. Each throws `invalid_argument` for another kind.
    double number() const;
    Vec2 vector() const;
    Color color() const;
    Image image() const;

    bool operator==(const ParamValue&) const = default;

private:
    friend class Archive;
    friend struct detail::EffectAccess;

    void fields(Archive& archive);

    std::array<double, 4> numbers_{};
    Image image_;
    Kind kind_ = Kind::number;
};

/// A parameter of a material, or a value for one.
struct Param {
    std::string name{};  ///< What the shader calls it.
    ParamValue value{};  ///< In a MaterialDef, its default, which also decides its kind.
    /// In a MaterialDef: whether instances with different values are still drawn together. A material has
    /// room for 8 such numbers, of which a Vec2 takes 2 and a Color 4.
    bool per_instance = false;
};

/// A handle to a shader and its parameters. It lasts as long as its engine. See Engine::define_material.
class Material {
public:
    /// A null handle.
    Material() = default;
    /// Whether the handle names a material.
    explicit operator bool() const { return data_ != nullptr; }

    /// The name that it was defined with.
    std::string_view name() const;
    /// What a parameter is for every Effect that gives it no value of its own. No save holds it. They throw
    /// as Effect's do.
    ParamValue get(std::string_view param) const;
    void set(std::string_view param, const ParamValue& value) const;
    /// Reads its file again now, if it has one. A renderer does so by itself soon after the file has changed.
    /// Throws as Engine::define_material does for a file, and then keeps the source that it had.
    void reload() const;

    bool operator==(const Material&) const = default;

private:
    friend class Archive;
    friend class Effect;
    friend struct detail::EffectAccess;

    void fields(Archive& archive);

    detail::MaterialData* data_ = nullptr;
};

/// A material with values for its parameters. It is a component, or a link in a layer's or a view's chain.
///
/// Saves hold the material's name and these values. State hashes leave effects out.
class Effect {
public:
    /// Throws `invalid_argument` for a null material, and as `set` does.
    Effect(Material material, const std::vector<Param>& values = {});

    /// What it draws with.
    Material material() const { return material_; }
    /// Its own value, or else the material's. Throws `not_found`.
    ParamValue get(std::string_view param) const;
    /// Throws `not_found`, and `invalid_argument` for a value of another kind or one that is not finite.
    void set(std::string_view param, const ParamValue& value);

    /// Refuses a material of another engine, and one of several passes, which only layers and views can run.
    void validate_in(const Layout& layout) const;

    bool operator==(const Effect&) const = default;

private:
    friend class Archive;
    friend struct detail::EffectAccess;

    struct Setting {
        std::size_t param = 0;
        ParamValue value;

        bool operator==(const Setting&) const = default;
    };

    Effect() = default;
    void fields(Archive& archive);

    Material material_;
    std::vector<Setting> settings_;  // in the order of the material's parameters
};
/// @cond
template <> inline constexpr detail::DrawingRole detail::drawing_role<Effect> = DrawingRole::effect;
/// @endcond

}  // namespace STRATA_ONE_PER_PROGRAM strata
