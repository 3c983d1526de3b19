#include "assets/material_store.hpp"

#include "assets/builtin_materials.hpp"
#include "base/check.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/utf8.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

void require_at_most(std::size_t count, std::size_t most, const std::string& what) {
    if (count <= most) return;
    fail(ErrorCode::limit_exceeded, "a material has at most " + std::to_string(most) + " " + what +
                                        ", but this has " + std::to_string(count));
}

void check_param_name(std::string_view name) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto fits = [&](char c) {
        return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, fits)) {
        fail(ErrorCode::invalid_argument,
             "a parameter's name is made of letters, digits and _, and starts with no digit, unlike " +
                 in_quotes(name));
    }
    constexpr std::array<std::string_view, 9> taken{"Pixel",         "image", "main",     "noise", "original",
                                                    "premultiplied", "shade", "straight", "time"};
    if (std::ranges::count(taken, name) > 0 || name.starts_with("gl_") || name.starts_with("strata_"))
        fail(ErrorCode::invalid_argument,
             "a parameter cannot be called " + in_quotes(name) + ", which every shader already has");
}

void check_params(const MaterialData& material) {
    std::size_t images = 0, instance_floats = 0;
    for (const Param& param : material.params) {
        images += param.value.kind() == ParamValue::Kind::image ? 1U : 0U;
        instance_floats += param.per_instance ? float_count(param.value.kind()) : 0;
    }
    require_at_most(material.params.size() - images, MaterialData::most_params, "parameters");
    require_at_most(images, MaterialData::most_images, "images");
    require_at_most(instance_floats, MaterialData::instance_floats, "numbers for each instance");
    for (const Param& param : material.params) {
        check_param_name(param.name);
        if (&material.params[material.find(param.name)] != &param)
            fail(ErrorCode::invalid_argument,
                 "a material has two parameters called " + in_quotes(param.name));
    }
}

}  // namespace

std::uint32_t MaterialData::find(std::string_view param) const {
    const auto found = std::ranges::find(params, param, &Param::name);
    return found == params.end() ? none : static_cast<std::uint32_t>(found - params.begin());
}

std::string MaterialData::source_name() const {
    return file.empty() ? name : path_text(file);
}

void MaterialData::read_file() {
    std::error_code unknown;
    written = std::filesystem::last_write_time(file, unknown);
    const std::string what = "the shader " + in_quotes(path_text(file));
    std::string text = read_bytes(file, what, mebibyte);
    if (text.find('\0') != std::string::npos) fail(ErrorCode::bad_file, what + " is not text in UTF-8");
    text = std::string(without_bom(text));
    if (text == source) return;
    source = std::move(text);
    ++revision;
}

MaterialData& MaterialStore::define(const MaterialDef& def, EngineState* engine) {
    if (def.name.empty()) fail(ErrorCode::invalid_argument, "a material needs a name");
    if (std::ranges::find(materials_, def.name, &MaterialData::name) != materials_.end())
        fail(ErrorCode::invalid_argument, "there is already a material named " + in_quotes(def.name));
    if (def.source.empty() == def.file.empty())
        fail(ErrorCode::invalid_argument, "a material needs either a source or a file");
    if (not_negative(def.margin, "a material's margin") > MaterialData::widest_margin)
        fail(ErrorCode::limit_exceeded, "a material's margin is at most 64 texels");
    require_at_most(static_cast<std::size_t>(positive(def.passes, "a material's number of passes")),
                    MaterialData::most_passes, "passes");

    MaterialData material{.engine = engine,
                          .index = size32(materials_),
                          .name = def.name,
                          .source = def.source,
                          .file = def.file.empty() ? def.file : full_path(def.file),
                          .params = def.params,
                          .margin = def.margin,
                          .passes = def.passes,
                          .whole = def.whole || def.margin > 0};
    for (const MaterialImage& image : def.images) material.params.push_back({image.name, image.image});
    check_params(material);
    if (!material.file.empty()) material.read_file();
    return materials_.emplace_back(std::move(material));
}

MaterialData* MaterialStore::find(std::string_view name, EngineState* engine) {
    const auto found = std::ranges::find(materials_, name, &MaterialData::name);
    if (found != materials_.end()) return &*found;
    const std::optional<MaterialDef> builtin = builtin_material(name);
    return builtin ? &define(*builtin, engine) : nullptr;
}

void MaterialStore::follow_files() {
    using namespace std::chrono_literals;
    if (materials_.empty() || std::chrono::steady_clock::now() < next_look_) return;
    next_look_ = std::chrono::steady_clock::now() + 250ms;
    for (MaterialData& material : materials_) {
        if (material.file.empty()) continue;
        // An editor may have taken the file away for the moment of saving it.
        std::error_code missing;
        if (std::filesystem::last_write_time(material.file, missing) == material.written || missing) continue;
        try {
            material.read_file();
        } catch (const Error& error) {
            log_warning(cause_of(error));
        }
    }
}

}  // namespace strata::detail
