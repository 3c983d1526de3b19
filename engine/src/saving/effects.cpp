// An effect is saved by the names of its material and its parameters, so a game can change both.
#include "base/check.hpp"
#include "base/log.hpp"
#include "saving/serializer.hpp"

#include <strata/effect.hpp>

namespace strata {

using namespace detail;

void ParamValue::fields(Archive& archive) {
    const auto field = [&](std::string_view name, Kind kind, auto blank, auto read) {
        if (!archive.loading() && kind != kind_) return;
        auto value = archive.loading() ? blank : (this->*read)();
        if (archive(name, value) && archive.loading()) *this = value;
    };
    field("number", Kind::number, 0.0, &ParamValue::number);
    field("vector", Kind::vector, Vec2{}, &ParamValue::vector);
    field("color", Kind::color, Color{}, &ParamValue::color);
    field("image", Kind::image, Image{}, &ParamValue::image);
}

void Material::fields(Archive& archive) {
    std::string name = data_ != nullptr ? data_->name : "";
    archive("material", name);
    if (archive.loading()) *this = name.empty() ? Material() : archive.engine().material(name);
}

void Effect::fields(Archive& archive) {
    if (archive.hashing()) return;
    archive.include(material_);
    if (!material_) archive.refuse("an effect has no material");
    const MaterialData& material = *material_.data_;
    if (archive.loading()) settings_.clear();
    archive.records("values", settings_.size(), [&](std::size_t at) {
        Param param;
        if (!archive.loading()) param = {material.params[settings_[at].param].name, settings_[at].value};
        archive("name", param.name);
        archive.include(param.value);
        if (!archive.loading()) return;
        const std::uint32_t index = material.find(param.name);
        if (index != none && material.params[index].value.kind() == param.value.kind()) {
            set(param.name, param.value);
        } else {
            log_warning("the save has a value for " + in_quotes(param.name) + ", which the material " +
                        in_quotes(material.name) + " no longer takes");
        }
    });
}

}  // namespace strata
