// Lets several things drive one property. What an instance shows is a base value, plus its waves, times its
// fade. Tweens and clips read and write the base, so that they neither undo a wave nor take it for their own.
#pragma once

#include "animation/reparenting.hpp"

#include <array>

namespace strata::detail {

// The first three are local. One that is a single number is in x. Saved games hold these numbers.
enum class Animated : std::uint8_t { position, scale, angle, size, opacity };

template <class T> struct ByAnimated : std::array<T, 5> {
    T& of(Animated property) { return (*this)[static_cast<std::size_t>(property)]; }
    const T& of(Animated property) const { return (*this)[static_cast<std::size_t>(property)]; }
};

// The property without waves and fade, in the coordinates that `rebase` leads from.
Vec2 base_value(Instance instance, Animated property, const SharedRebase& rebase = nullptr);
// A value that the property does not accept stops at the nearest that it does.
void set_base_value(Instance instance, Animated property, Vec2 value, const SharedRebase& rebase = nullptr);
// As Instance::snap_size.
void snap_base_size(Instance instance, Vec2 size);

// What all of an instance's waves add to each property; unset where there is none.
using WaveOffsets = ByAnimated<std::optional<Vec2>>;

void set_wave_offsets(const Instance& instance, const WaveOffsets& offsets);
// The same for offsets that the properties already include.
void assume_wave_offsets(Instance instance, const WaveOffsets& offsets);
// The property as it shows, and its base, in the coordinates of the offsets.
Vec2 waved_value(Instance instance, Animated property);
Vec2 wave_center(Instance instance, Animated property);

// Shows a share of the opacity, whose base is `peak`. Returns the peak to go on with, which a tween may have
// changed.
double fade_opacity(Instance instance, double peak, double share);
// Leaves the opacity as it shows. Nothing happens if no fade is under way.
void end_fade(Instance instance);

void register_modifier_saving(Engine& engine);

}  // namespace strata::detail
