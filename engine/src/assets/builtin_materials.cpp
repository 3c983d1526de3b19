#include "assets/builtin_materials.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

// Loops have constant bounds, and numbers their points, as GLSL ES 1.00 demands.

constexpr std::string_view outline_source = R"(
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    if (own.a >= 1.0) return own;
    float reach = floor(clamp(width, 0.0, 8.0) + 0.5);
    vec2 outside = (abs(p.uv - 0.5) - 0.5) * abs(p.size);
    if (max(outside.x, outside.y) > reach + 1.0) return own;
    float cover = 0.0;
    for (int row = 0; row <= 16; ++row) {
        if (float(row) > 2.0 * reach) break;
        for (int column = 0; column <= 16; ++column) {
            if (float(column) > 2.0 * reach) break;
            vec2 offset = vec2(float(column), float(row)) - reach;
            if (length(offset) <= reach + 0.5) cover = max(cover, image(p.uv + offset / p.size).a);
        }
    }
    return own + premultiplied(color) * cover * (1.0 - own.a) * min(reach, 1.0);
})";

constexpr std::string_view dissolve_source = R"(
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    vec2 cell = floor(p.uv * p.size) / max(grain, 1.0);
    float lasts = 0.01 + 0.98 * mix(noise(cell), noise(cell * 3.0 + 17.0), 0.25);
    float front = amount * (1.0 + edge);
    if (lasts >= front) return own;
    return lasts < front - edge ? vec4(0.0) : mix(own, vec4(color.rgb, 1.0) * own.a, color.a);
})";

// Each step is linear in premultiplied colours, so what only adds light is adjusted too.
constexpr std::string_view adjust_source = R"(
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    vec3 grey = vec3(0.57735027);
    float turn = radians(hue);
    vec3 c = mix(grey * dot(grey, own.rgb), own.rgb, cos(turn)) + cross(grey, own.rgb) * sin(turn);
    c = mix(vec3(dot(c, vec3(0.299, 0.587, 0.114))), c, saturation) * brightness;
    c = mix(vec3(0.5 * own.a), c, contrast);
    return vec4(clamp(c, 0.0, max(own.a, max(own.r, max(own.g, own.b)))), own.a);
})";

constexpr std::string_view palette_source = R"(
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    if (own.a == 0.0) return own;
    vec3 wanted = straight(own).rgb;
    for (int column = 0; column < 256; ++column) {
        if (float(column) >= colors_size.x) break;
        vec2 at = vec2(float(column), 0.0) + 0.5;
        vec4 key = colors(at / colors_size);
        if (key.a > 0.0 && all(lessThan(abs(straight(key).rgb - wanted), vec3(0.6 / 255.0 / own.a))))
            return colors((at + vec2(0.0, floor(row + 0.5))) / colors_size) * own.a;
    }
    return own;
})";

constexpr std::string_view wave_source = R"(
vec4 shade(Pixel p) {
    vec2 turns = p.uv.yx * p.size.yx / max(wavelength, 0.001) + fract(time * speed) + phase;
    return image(p.uv + amplitude * sin(turns * 6.2831853) / p.size);
})";

constexpr std::string_view pixelate_source = R"(
vec4 shade(Pixel p) {
    if (size <= 1.0) return image(p.uv);
    vec2 middle = floor((floor(p.uv * p.size / size) + 0.5) * size) + 0.5;
    return image(min(middle, p.size - 0.5) / p.size);
})";

constexpr std::string_view shine_source = R"(
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    vec2 along = vec2(cos(radians(angle)), sin(radians(angle)));
    float place = 0.5 + dot((p.uv - 0.5) * p.size, along) / dot(p.size, abs(along));
    float reach = max(width, 0.001) / 2.0;
    float middle = mix(-reach, 1.0 + reach, progress + (period > 0.0 ? 2.0 * fract(time / period) : 0.0));
    float band = 1.0 - smoothstep(0.0, reach, abs(place - middle));
    return mix(own, vec4(color.rgb, 1.0) * own.a, band * color.a);
})";

// A narrow blur and a wide one, each across and then down, make one of 81 taps each way from 36 samples.
// Their variances add up to that of a bell whose deviation is half the radius.
constexpr std::string_view gaussian_source = R"(
vec4 gaussian(Pixel p) {
    float deviation = max(radius, 0.0) * (p.pass < 2 ? 0.17 : 0.47);
    vec2 stride = (p.pass == 0 || p.pass == 2 ? vec2(0.7, 0.0) : vec2(0.0, 0.7)) * deviation / p.size;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = -4; tap <= 4; ++tap) {
        float weight = exp(-0.245 * float(tap * tap));
        sum += tap_at(p, p.uv + stride * float(tap)) * weight;
        total += weight;
    }
    return sum / total;
})";

constexpr std::string_view blur_tap_source = R"(
vec4 tap_at(Pixel p, vec2 uv) { return image(uv); })";

constexpr std::string_view blur_source = R"(
vec4 shade(Pixel p) { return gaussian(p); })";

constexpr std::string_view bloom_tap_source = R"(
vec4 tap_at(Pixel p, vec2 uv) {
    vec4 c = image(uv);
    if (p.pass > 0) return c;
    return c * clamp((max(c.r, max(c.g, c.b)) - threshold) / max(1.0 - threshold, 0.001), 0.0, 1.0);
})";

constexpr std::string_view bloom_source = R"(
vec4 shade(Pixel p) {
    vec4 glow = gaussian(p);
    return p.pass < 3 ? glow : original(p.uv) + vec4(glow.rgb * intensity, 0.0);
})";

constexpr std::string_view vignette_source = R"(
vec4 shade(Pixel p) {
    float outwards = length(p.uv - 0.5) * 1.4142136;
    float cover = smoothstep(radius, radius + max(softness, 0.001), outwards) * amount * color.a;
    return mix(image(p.uv), vec4(color.rgb, 1.0), cover);
})";

// It mixes the eight nearest entries itself, so the table's own filtering plays no part.
constexpr std::string_view color_table_source = R"(
vec3 entry(vec3 at) {
    at = min(at, table_size.y - 1.0);
    return table((vec2(at.b * table_size.y + at.r, at.g) + 0.5) / table_size).rgb;
}
vec3 in_slice(vec3 at, vec2 share) {
    return mix(mix(entry(at), entry(at + vec3(1.0, 0.0, 0.0)), share.x),
               mix(entry(at + vec3(0.0, 1.0, 0.0)), entry(at + vec3(1.0, 1.0, 0.0)), share.x), share.y);
}
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    float cover = max(own.a, max(own.r, max(own.g, own.b)));
    if (cover == 0.0 || table_size.y < 2.0) return own;
    vec3 place = own.rgb / cover * (table_size.y - 1.0);
    vec3 share = fract(place);
    vec3 graded = mix(in_slice(floor(place), share.rg),
                      in_slice(floor(place) + vec3(0.0, 0.0, 1.0), share.rg), share.b);
    return vec4(mix(own.rgb, graded * cover, amount), own.a);
})";

constexpr std::string_view scanlines_source = R"(
vec4 shade(Pixel p) {
    vec4 own = image(p.uv);
    float line = 0.5 - 0.5 * cos((p.uv.y * p.size.y - 0.5) / max(spacing, 0.001) * 6.2831853);
    return vec4(own.rgb * (1.0 - amount * line), own.a);
})";

std::vector<MaterialDef> builtin_materials() {
    constexpr bool each = true;  // instances that differ in it are drawn together
    const auto shader = [](auto... parts) { return (std::string() += ... += parts); };
    return {
        {.name = "outline",
         .source = shader(outline_source),
         .params = {{"color", Color{}, each}, {"width", 1, each}},
         .margin = 8},
        {.name = "dissolve",
         .source = shader(dissolve_source),
         .params = {{"amount", 0, each},
                    {"edge", 0.1, each},
                    {"color", Color{255, 160, 40}, each},
                    {"grain", 4, each}}},
        {.name = "adjust",
         .source = shader(adjust_source),
         .params =
             {{"hue", 0, each}, {"saturation", 1, each}, {"brightness", 1, each}, {"contrast", 1, each}}},
        {.name = "palette",
         .source = shader(palette_source),
         .params = {{"row", 1, each}},
         .images = {{"colors"}}},
        {.name = "wave",
         .source = shader(wave_source),
         .params = {{"amplitude", Vec2{2, 0}, each},
                    {"wavelength", 32, each},
                    {"speed", 1, each},
                    {"phase", 0, each}},
         .margin = 16},
        {.name = "pixelate", .source = shader(pixelate_source), .params = {{"size", 4, each}}, .whole = true},
        {.name = "shine",
         .source = shader(shine_source),
         .params = {{"progress", 0, each},
                    {"period", 2, each},
                    {"width", 0.3, each},
                    {"angle", 30, each},
                    {"color", Color{}, each}}},
        {.name = "blur",
         .source = shader(blur_tap_source, gaussian_source, blur_source),
         .params = {{"radius", 4}},
         .passes = 4},
        {.name = "bloom",
         .source = shader(bloom_tap_source, gaussian_source, bloom_source),
         .params = {{"radius", 12}, {"threshold", 0.7}, {"intensity", 1}},
         .passes = 4},
        {.name = "vignette",
         .source = shader(vignette_source),
         .params = {{"amount", 0.6}, {"radius", 0.4}, {"softness", 0.6}, {"color", Color{0, 0, 0}}}},
        {.name = "color_table",
         .source = shader(color_table_source),
         .params = {{"amount", 1}},
         .images = {{"table"}}},
        {.name = "scanlines",
         .source = shader(scanlines_source),
         .params = {{"amount", 0.3}, {"spacing", 2}}}};
}

}  // namespace

std::optional<MaterialDef> builtin_material(std::string_view name) {
    std::vector<MaterialDef> all = builtin_materials();
    const auto found = std::ranges::find(all, name, &MaterialDef::name);
    return found == all.end() ? std::nullopt : std::optional(std::move(*found));
}

}  // namespace strata::detail
