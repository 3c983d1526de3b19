// The modes are those of the W3C's "Compositing and Blending", with three more.
#include "formats/aseprite/blend.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>

namespace strata::detail::aseprite {

namespace {

// Gives each colour channel the value of `mix(back's, front's)`.
template <class Mix> Color each_channel(Color back, Color front, int alpha, const Mix& mix) {
    const auto byte = [](int level) { return static_cast<std::uint8_t>(level); };
    return {byte(mix(back.r, front.r)), byte(mix(back.g, front.g)), byte(mix(back.b, front.b)), byte(alpha)};
}

int screened(int a, int b) {
    return a + b - scaled(a, b);
}

int quotient(int dividend, int divisor) {
    if (dividend == 0) return 0;
    return dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

int hard_lit(int surface, int light) {
    return light < 128 ? scaled(surface, 2 * light) : screened(surface, 2 * light - 255);
}

int soft_lit(int surface, int light) {
    const double level = surface / 255.0, strength = 2 * (light / 255.0) - 1;
    const double brightest = level <= 0.25 ? ((16 * level - 12) * level + 4) * level : std::sqrt(level);
    const double change = strength <= 0 ? strength * level * (1 - level) : strength * (brightest - level);
    return static_cast<int>(std::lround((level + change) * 255));
}

int mixed_channel(int back, int front, BlendMode mode) {
    switch (mode) {
    case BlendMode::multiply: return scaled(back, front);
    case BlendMode::screen: return screened(back, front);
    case BlendMode::overlay: return hard_lit(front, back);
    case BlendMode::darken: return std::min(back, front);
    case BlendMode::lighten: return std::max(back, front);
    case BlendMode::color_dodge: return quotient(back, 255 - front);
    case BlendMode::color_burn: return 255 - quotient(255 - back, front);
    case BlendMode::hard_light: return hard_lit(back, front);
    case BlendMode::soft_light: return soft_lit(back, front);
    case BlendMode::difference: return std::abs(back - front);
    case BlendMode::exclusion: return back + front - 2 * scaled(back, front);
    case BlendMode::addition: return std::min(back + front, 255);
    case BlendMode::subtract: return std::max(back - front, 0);
    case BlendMode::divide: return quotient(back, front);
    default: return front;
    }
}

// With channels from 0 to 1.
struct Tone {
    glm::dvec3 rgb;

    double least() const { return std::min({rgb.r, rgb.g, rgb.b}); }
    double most() const { return std::max({rgb.r, rgb.g, rgb.b}); }
    double saturation() const { return most() - least(); }
    double luminosity() const { return 0.3 * rgb.r + 0.59 * rgb.g + 0.11 * rgb.b; }

    Tone with_saturation_of(const Tone& other) const {
        return {saturation() > 0 ? (rgb - least()) * other.saturation() / saturation() : glm::dvec3(0)};
    }
    // Channels that leave their range pull all three towards grey.
    Tone with_luminosity_of(const Tone& other) const {
        const Tone lit{rgb + (other.luminosity() - luminosity())};
        const double grey = lit.luminosity();
        if (lit.saturation() == 0) return lit;
        if (lit.least() < 0) return {grey + (lit.rgb - grey) * grey / (grey - lit.least())};
        if (lit.most() > 1) return {grey + (lit.rgb - grey) * (1 - grey) / (lit.most() - grey)};
        return lit;
    }
};

Tone mixed_tone(const Tone& back, const Tone& front, BlendMode mode) {
    if (mode == BlendMode::hue) return front.with_saturation_of(back).with_luminosity_of(back);
    if (mode == BlendMode::saturation) return back.with_saturation_of(front).with_luminosity_of(back);
    return mode == BlendMode::color ? front.with_luminosity_of(back) : back.with_luminosity_of(front);
}

// What the front colour becomes over an opaque back.
Color mixed(Color back, Color front, BlendMode mode) {
    if (mode < BlendMode::hue || mode > BlendMode::luminosity)
        return each_channel(back, front, front.a, [&](int b, int f) { return mixed_channel(b, f, mode); });
    const auto tone = [](Color color) { return Tone{glm::dvec3(color.r, color.g, color.b) / 255.0}; };
    const auto byte = [](double level) {
        return static_cast<std::uint8_t>(level > 0 ? std::min(level, 1.0) * 255 : 0);
    };
    const glm::dvec3 rgb = mixed_tone(tone(back), tone(front), mode).rgb;
    return {byte(rgb.r), byte(rgb.g), byte(rgb.b), front.a};
}

}  // namespace

Color blend(Color back, Color front, BlendMode mode, int opacity) {
    const int cover = scaled(front.a, opacity), alpha = screened(back.a, cover);
    if (cover == 0) return back;
    const auto over_back = [&](Color color) {
        return each_channel(back, color, alpha, [&](int b, int f) { return b + (f - b) * cover / alpha; });
    };
    Color result = over_back(front);
    if (mode == BlendMode::normal) return result;

    // The mode counts only as far as there is something to mix with. Aseprite fades it in by two steps.
    const Color full = over_back(mixed(back, front, mode));
    for (const int share : {int{back.a}, scaled(back.a, cover)})
        result = each_channel(result, full, alpha,
                              [&](int from, int to) { return from + scaled(to - from, share); });
    return result;
}

}  // namespace strata::detail::aseprite
