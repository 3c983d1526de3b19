#include "streams/parcel.hpp"

#include "base/scope_guard.hpp"

namespace strata::detail {

void Streamed::fields(Archive& archive) {
    archive("has_entered", has_entered, true);
    archive("restackings", restackings, 0);
}

MovedComponent::MovedComponent(std::size_t owner, const ComponentType& type, void* value)
    : member(owner), value_(nullptr, Deleter{&type}) {
    const std::align_val_t alignment{type.alignment};
    void* const memory = ::operator new(type.size, alignment);
    ScopeGuard free_memory([&] { ::operator delete(memory, alignment); });
    type.move_construct(memory, value);
    free_memory.dismiss();
    value_.reset(memory);
}

void MovedComponent::Deleter::operator()(void* value) const {
    type->destroy(value);
    ::operator delete(value, std::align_val_t{type->alignment});
}

void Parcel::fields(Archive& archive) {
    Serializer& serializer = Serializer::of(archive);
    if (!obstacle.empty()) fail(ErrorCode::invalid_argument, obstacle);
    for (const MovedComponent& component : moved) {
        if (serializer.registry().find(component.type().number) == nullptr)
            report_unregistered(serializer, "component", component.type().number, component.type().signature);
    }
    archive("bytes", bytes);
    archive("members", member_count);
    archive("instances", table.all<Instance>());
    archive("layouts", table.all<Layout>(), {});
    archive("layers", table.all<Layer>(), {});
    archive("cameras", table.all<Camera>(), {});
    archive("images", table.all<Image>(), {});
    if (!archive.loading()) return;
    has_been_saved = true;
    if (member_count > table.all<Instance>().size()) archive.refuse("it has more instances than handles");
}

}  // namespace strata::detail
