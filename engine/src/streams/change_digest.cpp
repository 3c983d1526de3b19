#include "streams/change_digest.hpp"

#include "animation/animation_system.hpp"
#include "animation/instance_records.hpp"
#include "animation/modifiers.hpp"
#include "api/sleep_system.hpp"
#include "streams/parcel.hpp"

namespace strata::detail {
namespace {

// Of a component that is not registered. One that owns memory may have changed wherever it was lent.
std::uint64_t digest_without_fields(ComponentPool& pool, Slot slot) {
    const ComponentType& type = pool.type();
    Digest digest;
    digest.add(type.number);
    if (!type.is_flat) {
        digest.add(pool.count_writes(slot));
    } else if (!type.is_empty) {
        digest.add(std::string_view(static_cast<const char*>(pool.find(slot)), type.size));
    }
    return digest.value();
}

}  // namespace

ChangeDigest::ChangeDigest(LayoutState& layout)
    : layout_(layout), serializer_(layout.engine_state, digest_, Serializer::Comparing{}) {
    serializer_.add_layout(layout);
    serializer_.enter(0);
}

std::optional<std::uint64_t> ChangeDigest::of(Instance instance) {
    digest_ = {};
    try {
        add_body(instance);
        add_components(instance);
        return digest_.value();
    } catch (const std::exception&) {
        serializer_.depth = 0;
        serializer_.shared_written.clear();
        return std::nullopt;
    }
}

void ChangeDigest::add_body(Instance instance) {
    Archive& archive = serializer_.archive;
    const auto add = [&](auto value) { archive("", value); };
    compare_timers(archive, instance);
    const TweenPropertySet animated = compare_tweens(archive, instance);
    const auto add_unless = [&](TweenProperty property, auto value) {
        if ((animated & only(property)) == 0) add(value);
    };

    const auto* const animator = instance.find<const Animator>();
    const auto [size, origin, shape] = animator != nullptr
                                           ? AnimationSystem::own_box(instance, *animator)
                                           : AnimationSystem::OwnBox{base_value(instance, Animated::size),
                                                                     instance.origin(), instance.shape()};
    const Vec2 position = base_value(instance, Animated::position);
    add_unless(TweenProperty::x, position.x);
    add_unless(TweenProperty::y, position.y);
    add_unless(TweenProperty::size, size);
    add_unless(TweenProperty::scale, base_value(instance, Animated::scale));
    add_unless(TweenProperty::angle, base_value(instance, Animated::angle));
    add_unless(TweenProperty::opacity, base_value(instance, Animated::opacity));
    add_unless(TweenProperty::tint, instance.tint());
    add_unless(TweenProperty::flash, instance.flash());
    add(origin);
    add(shape);
    if (animator == nullptr) add(instance.image());
    if (!instance.has<PointAttachment>()) add(instance.anchor());
    add(instance.layer());
    add(instance.blend());
    add(instance.parent());
    instance.each_child(add);
    add(instance.get<const Streamed>().restackings);

    const auto* const sleeping = instance.find<const Sleeping>();
    const ParentOptions follows = instance.parent_options();
    std::uint64_t flags = 0;
    for (const bool flag :
         {instance.local_flip().x, instance.local_flip().y, instance.visible(), instance.collides(),
          sleeping != nullptr && sleeping->by_hand, follows.z_order, follows.visibility, follows.opacity})
        flags = flags << 1 | (flag ? 1 : 0);
    digest_.add(flags);
}

// As a sum, since the pools of a loaded layout may be in another order.
void ChangeDigest::add_components(Instance instance) {
    const std::span<const std::unique_ptr<ComponentPool>> pools = layout_.world.components.pools();
    while (entries_.size() < pools.size())
        entries_.push_back(serializer_.registry().find(pools[entries_.size()]->type().number));
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < pools.size(); ++at) {
        void* const value = pools[at]->show(slot_of(Access::key(instance)));
        const SaveRegistry::Component* const entry = entries_[at];
        if (value == nullptr || pools[at]->type().is_bookkeeping) continue;
        if (entry == nullptr) {
            sum += digest_without_fields(*pools[at], slot_of(Access::key(instance)));
        } else if (entry->second.save) {
            sum += serializer_.hash_apart([&] {
                digest_.add(entry->first);
                entry->second.save(serializer_.archive, value);
            });
        }
    }
    digest_.add(sum);
}

}  // namespace strata::detail
