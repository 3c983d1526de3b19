#include "api/access.hpp"

namespace strata {

using namespace detail;

std::string_view Family::name() const {
    return Access::engine_of(*this).types().family_name(Access::index(*this));
}

std::string_view ObjectType::name() const {
    return Access::engine_of(*this).types().type(Access::index(*this)).name;
}

TypeDef ObjectType::definition() const {
    EngineState& engine = Access::engine_of(*this);
    const TypeInfo& info = engine.types().type(Access::index(*this));
    TypeDef def{info.name,    Access::image(engine, info.image), info.size, info.origin, info.shape,
                info.collides};
    for (const GroupId family : info.families) def.families.push_back(Access::make<Family>(engine, family));
    for (const DefaultComponent& component : info.components)
        def.components.push_back(Access::wrap(component));
    return def;
}

}  // namespace strata
