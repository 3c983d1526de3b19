// Materials and effects, which check the values that they are given.
#include "api/access.hpp"
#include "api/effect_params.hpp"
#include "base/check.hpp"

#include <strata/material.hpp>

namespace strata {

using namespace detail;

namespace {

using ParamKind = ParamValue::Kind;

std::string kind_name(ParamKind kind) {
    constexpr std::array names{"a number", "a Vec2", "a Color", "an Image"};
    return names.at(static_cast<std::size_t>(kind));
}

void require_kind(const ParamValue& value, ParamKind kind, CallSite site = CallSite::current()) {
    if (value.kind() != kind)
        fail(ErrorCode::invalid_argument,
             "the value is " + kind_name(value.kind()) + ", not " + kind_name(kind), site);
}

MaterialData& material_data(Material material, CallSite site = CallSite::current()) {
    if (!material) fail_called_on("a null material", site);
    return *EffectAccess::data(material);
}

std::size_t param_index(const MaterialData& material, std::string_view name) {
    const std::uint32_t index = material.find(name);
    if (index != none) return index;
    std::string known;
    for (const Param& param : material.params) known += (known.empty() ? "; it has " : ", ") + param.name;
    fail(ErrorCode::not_found,
         "the material " + in_quotes(material.name) + " has no parameter " + in_quotes(name) + known);
}

void check_value(const EngineState& engine, std::string_view name, const ParamValue& value) {
    for (const double number : EffectAccess::numbers(value)) {
        if (!std::isfinite(number)) reject("the parameter " + in_quotes(name), "finite", number);
    }
    if (value.kind() != ParamKind::image || Access::optional_image(engine, value.image()) == none) return;
    if (longer_side(value.image().size()) > MaterialData::most_image_side)
        fail(ErrorCode::limit_exceeded,
             "a material's image is at most 2046 pixels each way, unlike " + in_quotes(name));
}

std::size_t checked_index(const MaterialData& material, std::string_view name, const ParamValue& value) {
    const std::size_t index = param_index(material, name);
    if (const ParamKind kind = material.params[index].value.kind(); kind != value.kind()) {
        fail(ErrorCode::invalid_argument, "the parameter " + in_quotes(name) + " of the material " +
                                              in_quotes(material.name) + " is " + kind_name(kind) +
                                              ", but was given " + kind_name(value.kind()));
    }
    check_value(*material.engine, name, value);
    return index;
}

}  // namespace

void detail::check_param(Material material, std::string_view param, const ParamValue& value) {
    checked_index(material_data(material), param, value);
}

double ParamValue::number() const {
    require_kind(*this, Kind::number);
    return numbers_[0];
}

Vec2 ParamValue::vector() const {
    require_kind(*this, Kind::vector);
    return {numbers_[0], numbers_[1]};
}

Color ParamValue::color() const {
    require_kind(*this, Kind::color);
    const auto channel = [this](std::size_t at) { return static_cast<std::uint8_t>(numbers_[at]); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

Image ParamValue::image() const {
    require_kind(*this, Kind::image);
    return image_;
}

Material Engine::define_material(const MaterialDef& def) {
    const ApiCall call;
    for (const Param& param : def.params) check_value(*engine_state_, param.name, param.value);
    for (const MaterialImage& image : def.images) check_value(*engine_state_, image.name, image.image);
    return EffectAccess::handle(engine_state_->materials().define(def, engine_state_.get()));
}

Material Engine::material(std::string_view name) {
    MaterialData* const found = engine_state_->materials().find(name, engine_state_.get());
    if (found == nullptr) fail(ErrorCode::not_found, "there is no material named " + in_quotes(name));
    return EffectAccess::handle(*found);
}

std::string_view Material::name() const {
    return material_data(*this).name;
}

ParamValue Material::get(std::string_view param) const {
    const ApiCall call;
    const MaterialData& data = material_data(*this);
    return data.params[param_index(data, param)].value;
}

void Material::set(std::string_view param, const ParamValue& value) const {
    const ApiCall call;
    MaterialData& data = material_data(*this);
    data.params[checked_index(data, param, value)].value = value;
}

void Material::reload() const {
    const ApiCall call;
    if (MaterialData& data = material_data(*this); !data.file.empty()) data.read_file();
}

Effect::Effect(Material material, const std::vector<Param>& values) : material_(material) {
    const ApiCall call;
    if (!material) Access::fail_null("material");
    for (const Param& param : values) set(param.name, param.value);
}

ParamValue Effect::get(std::string_view param) const {
    const ApiCall call;
    return EffectAccess::value(*this, param_index(*material_.data_, param));
}

void Effect::set(std::string_view param, const ParamValue& value) {
    const ApiCall call;
    const std::size_t index = checked_index(*material_.data_, param, value);
    auto at = std::ranges::lower_bound(settings_, index, {}, &Setting::param);
    if (at == settings_.end() || at->param != index) at = settings_.insert(at, {index, {}});
    at->value = value;
}

void Effect::validate_in(const Layout& layout) const {
    check_chain(Access::layout_state(layout).engine_state, {this, 1});
    if (material_.data_->passes > 1) {
        fail(ErrorCode::invalid_argument, "the material " + in_quotes(material_.name()) +
                                              " has several passes, so only a layer or a view can have it");
    }
}

}  // namespace strata
