#include "sdl/gl/material_source.hpp"

#include "sdl/gl/own_programs.hpp"

#include <spdlog/fmt/fmt.h>

#include <charconv>

namespace strata::detail {
namespace {

constexpr std::string_view material_varyings = R"(
varying vec4 strata_uv_and_place, strata_color, strata_tint, strata_flash;
varying vec4 strata_image_box, strata_tile_box, strata_facts, strata_own_0, strata_own_1;
)";

// For normals, the flash's varying carries the ways in which the image's sides run.
constexpr std::string_view material_vertex_source = R"(
attribute vec2 corner;
attribute vec4 top, bottom, top_uv, bottom_uv, color_0, color_1, color_2;
attribute vec4 tint, flash, image_box, tile_box, facts, own_0, own_1;

void main() {
    vec2 place = strata_pick(corner, top, bottom);
    gl_Position = strata_place(place);
    strata_uv_and_place = vec4(strata_pick(corner, top_uv, bottom_uv), place);
    strata_color = corner.y > 0.5 ? color_2 : corner.x > 0.5 ? color_1 : color_0;
    strata_tint = tint;
    strata_image_box = image_box;
    strata_tile_box = tile_box;
    strata_facts = vec4(facts.xy, strata_unit(facts.z), facts.w);
    strata_own_0 = own_0;
    strata_own_1 = own_1;
#ifdef STRATA_NORMALS
    vec2 first = top.zw - top.xy, second = bottom.xy - top.xy;
    vec2 first_uv = top_uv.zw - top_uv.xy, second_uv = bottom_uv.xy - top_uv.xy;
    strata_flash = sign(first_uv.x * second_uv.y - first_uv.y * second_uv.x) *
                   vec4(strata_direction(first * second_uv.y - second * first_uv.y),
                        strata_direction(second * first_uv.x - first * second_uv.x));
#else
    strata_flash = flash;
#endif
}
)";

// It comes before the parameters, whose names may hide GLSL's own functions.
constexpr std::string_view material_prelude = R"(
struct Pixel { vec2 uv; vec2 size; vec2 screen; vec2 world; int pass; };
uniform vec4 strata_values[STRATA_VALUES];
float time;

vec2 strata_on_page(vec2 uv) {
#ifdef STRATA_WHOLE
    vec2 way = uv - strata_uv_and_place.xy;
    vec2 place = strata_uv_and_place.zw + strata_image_box.xy * way.x + strata_image_box.zw * way.y;
    return clamp(place, strata_tile_box.xy, strata_tile_box.zw) * strata_globals[1].xy;
#else
    return clamp(mix(strata_image_box.xy, strata_image_box.zw, uv), strata_tile_box.xy, strata_tile_box.zw);
#endif
}

vec4 image(vec2 uv) {
    vec2 inside = step(vec2(0.0), uv) * step(uv, vec2(1.0));
    return strata_texel(strata_on_page(uv), strata_facts.z) * strata_color * max(inside.x * inside.y, strata_facts.w);
}

vec4 original(vec2 uv) {
#ifdef STRATA_PICTURE
    return texture2D(strata_texture_7, strata_on_page(uv));
#else
    return image(uv);
#endif
}

vec4 strata_read(sampler2D page, vec4 box, vec2 uv) { return texture2D(page, mix(box.xy, box.zw, clamp(uv, 0.0, 1.0))); }

vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
vec4 straight(vec4 color) { return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color; }

// Whole numbers stay exact in a float, so every driver gives the same.
float strata_stir(float n) { return n - 1021.0 * floor((n + 0.5) / 1021.0); }
float strata_scramble(float n) { return strata_stir(strata_stir(n * n) * (n + 211.0) + 367.0 * n + 89.0); }
float strata_random(vec2 cell) {
    float across = strata_scramble(strata_stir(cell.x));
    return strata_scramble(strata_stir(strata_scramble(strata_stir(cell.y)) * 7.0 + across * 131.0 + cell.y)) / 1021.0;
}

float noise(vec2 place) {
    vec2 cell = floor(place), share = smoothstep(0.0, 1.0, place - cell);
    return mix(mix(strata_random(cell), strata_random(cell + vec2(1.0, 0.0)), share.x),
               mix(strata_random(cell + vec2(0.0, 1.0)), strata_random(cell + 1.0), share.x), share.y);
}

Pixel strata_pixel() {
    time = strata_values[1].z;
    vec2 uv = strata_uv_and_place.xy, place = strata_uv_and_place.zw;
#ifndef STRATA_MARGIN
    if (strata_facts.w < 0.5) uv = clamp(uv, 0.0, 1.0);
#endif
    return Pixel(uv, strata_facts.xy, place * strata_values[2].xy + strata_values[2].zw,
                 strata_values[0].xy * place.x + strata_values[0].zw * place.y + strata_values[1].xy,
                 int(strata_values[1].w));
}

void strata_finish(vec4 color) {
    color = clamp(color, 0.0, 1.0);
#ifdef STRATA_NORMALS
    vec4 twin = texture2D(strata_texture_7, strata_on_page(strata_uv_and_place.xy));
    strata_put_normal(twin, strata_flash * strata_globals[1].w, color.a * strata_tint.a);
#else
    strata_put(color * strata_tint + color.a * strata_flash);
#endif
}

vec4 shade(Pixel p);
)";

// The parameters are variables, which `main` fills in where shading_of has put their values.
struct ParamCode {
    explicit ParamCode(const MaterialData& material) {
        std::size_t floats = 0, unit = material_first_image_unit;
        for (const Param& param : material.params) {
            const std::size_t count = float_count(param.value.kind());
            if (count == 0) {
                declarations += fmt::format("vec4 {0}(vec2 uv) {{ return strata_read(strata_texture_{1}, "
                                            "strata_values[{2}], uv); }}\n"
                                            "vec2 {0}_size;\n",
                                            param.name, unit++, values);
                assignments += fmt::format("{}_size = strata_values[{}].xy;\n", param.name, values + 1);
                values += 2;
                continue;
            }
            const std::string type = count == 1 ? "float" : fmt::format("vec{}", count);
            std::string numbers = is_per_instance(param) ? "" : fmt::format("strata_values[{}]", values++);
            for (std::size_t at = 0; at < count && is_per_instance(param); ++at, ++floats)
                numbers += fmt::format("{}strata_own_{}[{}]", at == 0 ? "" : ", ", floats / 4, floats % 4);
            declarations += fmt::format("{} {};\n", type, param.name);
            assignments += fmt::format("{} = {}({});\n", param.name, type, numbers);
        }
    }

    std::string declarations, assignments;
    std::size_t values = Shading::common_values;
};

// Takes a location such as Mesa's "0:12(5):", NVIDIA's "0(12) :" or the others' "ERROR: 0:12:" off a line.
std::optional<int> take_line_number(std::string_view& line) {
    const std::size_t start = std::min(line.find("0:"), line.find("0("));
    if (start == std::string_view::npos) return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(line.data() + start + 2, line.data() + line.size(), number);
    const std::size_t colon = line.find(':', static_cast<std::size_t>(end - line.data()));
    if (error != std::errc() || colon == std::string_view::npos) return std::nullopt;
    line.remove_prefix(std::min(line.find_first_not_of(' ', colon + 1), line.size()));
    return number;
}

}  // namespace

MaterialSource::MaterialSource(const MaterialData& material, std::string_view own, MaterialUse use)
    : name(material.source_name()) {
    const ParamCode params{material};
    const std::string defines =
        fmt::format("#define STRATA_UNITS {}\n#define STRATA_VALUES {}\n{}{}{}{}",
                    use == MaterialUse::several_pages ? material_page_units : 1, params.values,
                    material.margin > 0 ? "#define STRATA_MARGIN\n" : "",
                    use == MaterialUse::picture ? "#define STRATA_PICTURE\n" : "",
                    use == MaterialUse::normals ? "#define STRATA_NORMALS\n" : "",
                    use == MaterialUse::whole ? "#define STRATA_WHOLE\n" : "");
    vertex = fmt::format("{}{}{}{}", defines, vertex_start, material_varyings, material_vertex_source);
    // The material's own text comes last, so that a brace which it leaves open is found in it.
    fragment = fmt::format("{}{}{}{}{}void main() {{\n{}strata_finish(shade(strata_pixel()));\n}}\n", defines,
                           fragment_start, material_varyings, material_prelude, params.declarations,
                           params.assignments);
    lines_before = GlProgram::header_lines + static_cast<int>(std::ranges::count(fragment, '\n'));
    own_lines =
        1 + static_cast<int>(std::ranges::count(own.substr(0, own.find_last_not_of(" \t\r\n")), '\n'));
    // Some drivers refuse anything but ASCII, even in a comment.
    std::ranges::replace_copy_if(
        own, std::back_inserter(fragment), [](unsigned char c) { return c > 127; }, '?');
    fragment += '\n';
}

std::string MaterialSource::mistake_in(std::string_view log) const {
    const std::size_t word = std::min(log.find("error"), log.find("ERROR"));
    const std::size_t start = word == std::string_view::npos ? 0 : log.rfind('\n', word) + 1;
    std::string_view message = log.substr(start, log.find('\n', start) - start);
    const std::optional<int> line = take_line_number(message);
    if (!line) return fmt::format("{}:1: {}; a material defines `vec4 shade(Pixel p)`", name, message);
    if (*line <= lines_before)
        return fmt::format("{}:1: a parameter has a name that GLSL keeps for itself: {}", name, message);
    return fmt::format("{}:{}: {}", name, std::min(*line - lines_before, own_lines), message);
}

}  // namespace strata::detail
