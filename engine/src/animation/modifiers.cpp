#include "animation/modifiers.hpp"

#include "base/check.hpp"

#include <strata/saving.hpp>

namespace strata::detail {
namespace {

constexpr std::array every_animated{Animated::position, Animated::scale, Animated::angle, Animated::size,
                                    Animated::opacity};

Vec2 clamped(Vec2 value, double least, double most) {
    const auto one = [&](double number) { return std::isnan(number) ? 0 : std::clamp(number, least, most); };
    return {one(value.x), one(value.y)};
}

Vec2 without_overflow(Vec2 value) {
    return clamped(value, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

Vec2 accepted(Animated property, Vec2 value) {
    if (property == Animated::opacity) return clamped(value, 0, 1);
    if (property == Animated::size) return clamped(value, 0, std::numeric_limits<double>::max());
    return clamped(value, -local_pose_limit, local_pose_limit);
}

Vec2 read_animated(Instance instance, Animated property) {
    switch (property) {
    case Animated::position: return instance.local_position();
    case Animated::scale: return instance.local_scale();
    case Animated::angle: return {instance.local_angle(), 0};
    case Animated::size: return instance.size();
    default: return {instance.opacity(), 0};
    }
}

void write_animated(Instance instance, Animated property, Vec2 wanted, bool snaps) {
    const Vec2 value = accepted(property, wanted);
    switch (property) {
    case Animated::position: instance.set_local_position(value); break;
    case Animated::scale: instance.set_local_scale(value); break;
    case Animated::angle: instance.set_local_angle(value.x); break;
    case Animated::size: snaps ? instance.snap_size(value) : instance.set_size(value); break;
    case Animated::opacity: instance.set_opacity(value.x); break;
    }
}

const AffineMap* map_of(const SharedRebase& rebase, Animated property) {
    if (!rebase || property > Animated::angle) return nullptr;
    if (property == Animated::position) return &rebase->position;
    return property == Animated::scale ? &rebase->scale : &rebase->angle;
}

Vec2 to_local(const SharedRebase& rebase, Animated property, Vec2 value) {
    const AffineMap* map = map_of(rebase, property);
    return map != nullptr ? without_overflow(map->point(value)) : value;
}

Vec2 from_local(const SharedRebase& rebase, Animated property, Vec2 value) {
    const AffineMap* map = map_of(rebase, property);
    return map != nullptr ? without_overflow(map->point_back(value)) : value;
}

// A component of the instances that have waves or are fading. It is apart from those behaviours, since a game
// may assign to them or erase them at any time.
struct Modifiers {
    static constexpr bool is_bookkeeping = true;

    struct Channel {
        Vec2 base{};
        Vec2 written{};  // the property as this left it
        std::optional<Vec2> offset{};

        void fields(Archive& archive) {
            archive("base", base);
            archive("written", written);
            archive("offset", offset, std::nullopt);
            if (!archive.loading()) return;
            for (const Vec2 value : {base, written, offset.value_or(Vec2{})}) finite(value, "a wave's value");
        }
    };

    static void install(Layout layout) { watch_reparenting(layout); }
    static Modifiers& of(Instance instance) {
        auto* const known = instance.find<Modifiers>();
        return known != nullptr ? *known : instance.add<Modifiers>();
    }

    void fields(Archive& archive) {
        archive("channels", static_cast<std::array<std::optional<Channel>, 5>&>(channels));
        archive("rebase", rebase, nullptr);
        archive("fade", fade, 1);
        archive("peak", peak, std::nullopt);
        if (archive.loading()) between_0_and_1(fade, "a fade's share");
    }

    Vec2 read(Instance instance, Animated property) const {
        return from_local(rebase, property, read_animated(instance, property));
    }

    Channel& open(Instance instance, Animated property) {
        std::optional<Channel>& channel = channels.of(property);
        if (!channel) channel = Channel{read(instance, property), read(instance, property)};
        return *channel;
    }

    // Only what others have changed is added, so rounding and clamping never move it.
    Vec2 base(Instance instance, Animated property) const {
        const Vec2 now = read(instance, property);
        const std::optional<Channel>& channel = channels.of(property);
        if (!channel) return now;
        if (property == Animated::opacity && peak) return channel->base;
        if (property == Animated::opacity && fade != 1)
            return now == channel->written ? channel->base * fade : now;
        return without_overflow(channel->base + (now - channel->written));
    }

    // What a fade has left holds the waves down too, until the opacity is set again.
    void set_base(Animated property, Channel& channel, Vec2 value) {
        channel.base = value;
        if (property == Animated::opacity && !peak) fade = 1;
    }

    void show(Instance instance, Animated property, Channel& channel, bool snaps = false) const {
        Vec2 value = to_local(rebase, property, channel.base + channel.offset.value_or(Vec2{}));
        if (property == Animated::opacity) value = accepted(property, value) * fade;
        write_animated(instance, property, value, snaps);
        channel.written = read(instance, property);
    }

    // Forgets what nothing drives any more, and then itself.
    void tidy(Instance instance) {
        for (const Animated property : every_animated) {
            std::optional<Channel>& channel = channels.of(property);
            if (channel && !channel->offset && !(property == Animated::opacity && peak)) channel.reset();
        }
        if (!channels.of(Animated::opacity)) fade = 1;
        if (!channels.of(Animated::position) && !channels.of(Animated::scale) &&
            !channels.of(Animated::angle))
            rebase = nullptr;
        if (std::ranges::none_of(channels, [](const auto& channel) { return channel.has_value(); }))
            instance.remove<Modifiers>();
    }

    ByAnimated<std::optional<Channel>> channels{};
    SharedRebase rebase{};         // from the channels' coordinates
    double fade = 1;               // a factor on the opacity
    std::optional<double> peak{};  // the latest that a fade gave, while that is under way
};

void write_base(Instance instance, Animated property, Vec2 value, bool snaps) {
    auto* const modifiers = instance.find<Modifiers>();
    if (modifiers == nullptr || !modifiers->channels.of(property)) {
        write_animated(instance, property, value, snaps);
        return;
    }
    Modifiers::Channel& channel = modifiers->open(instance, property);
    modifiers->set_base(property, channel,
                        from_local(modifiers->rebase, property, accepted(property, value)));
    modifiers->show(instance, property, channel, snaps);
}

}  // namespace

Vec2 base_value(Instance instance, Animated property, const SharedRebase& rebase) {
    const auto* const modifiers = instance.find<Modifiers>();
    if (modifiers == nullptr || !modifiers->channels.of(property))
        return from_local(rebase, property, read_animated(instance, property));
    const Vec2 local = to_local(modifiers->rebase, property, modifiers->base(instance, property));
    return from_local(rebase, property, accepted(property, local));
}

void set_base_value(Instance instance, Animated property, Vec2 value, const SharedRebase& rebase) {
    write_base(instance, property, to_local(rebase, property, value), false);
}

void snap_base_size(Instance instance, Vec2 size) {
    write_base(instance, Animated::size, size, true);
}

void set_wave_offsets(const Instance& instance, const WaveOffsets& offsets) {
    if (offsets == WaveOffsets{} && !instance.has<Modifiers>()) return;
    Modifiers& modifiers = Modifiers::of(instance);
    bool dropped = false;
    for (const Animated property : every_animated) {
        const std::optional<Vec2>& offset = offsets.of(property);
        if (!offset && !modifiers.channels.of(property)) continue;
        Modifiers::Channel& channel = modifiers.open(instance, property);
        if (channel.offset == offset) continue;
        if (modifiers.read(instance, property) != channel.written)
            modifiers.set_base(property, channel, modifiers.base(instance, property));
        channel.offset = offset ? std::optional(without_overflow(*offset)) : std::nullopt;
        modifiers.show(instance, property, channel);
        dropped = dropped || !offset;
    }
    if (dropped) modifiers.tidy(instance);
}

void assume_wave_offsets(Instance instance, const WaveOffsets& offsets) {
    for (const Animated property : every_animated) {
        if (!offsets.of(property)) continue;
        Modifiers::Channel& channel = Modifiers::of(instance).open(instance, property);
        channel.offset = without_overflow(*offsets.of(property));
        channel.base = without_overflow(channel.written - *channel.offset);
    }
}

Vec2 waved_value(Instance instance, Animated property) {
    const auto* const modifiers = instance.find<Modifiers>();
    return modifiers != nullptr ? modifiers->read(instance, property) : read_animated(instance, property);
}

Vec2 wave_center(Instance instance, Animated property) {
    const auto* const modifiers = instance.find<Modifiers>();
    return modifiers != nullptr ? modifiers->base(instance, property) : read_animated(instance, property);
}

void rebase_waves(Instance instance, const Rebase& change) {
    auto* const modifiers = instance.find<Modifiers>();
    if (modifiers == nullptr) return;
    extend(modifiers->rebase, change);
    modifiers->tidy(instance);
}

double fade_opacity(Instance instance, double peak, double share) {
    Modifiers& modifiers = Modifiers::of(instance);
    Modifiers::Channel& channel = modifiers.open(instance, Animated::opacity);
    if (modifiers.peak && *modifiers.peak != channel.base.x) peak = std::clamp(channel.base.x, 0.0, 1.0);
    modifiers.peak = channel.base.x = peak;
    modifiers.fade = std::clamp(share, 0.0, 1.0);
    modifiers.show(instance, Animated::opacity, channel);
    return peak;
}

void end_fade(Instance instance) {
    auto* const modifiers = instance.find<Modifiers>();
    if (modifiers != nullptr && std::exchange(modifiers->peak, std::nullopt)) modifiers->tidy(instance);
}

void register_modifier_saving(Engine& engine) {
    register_component<Modifiers>(engine, "strata.Modifiers");
}

}  // namespace strata::detail
