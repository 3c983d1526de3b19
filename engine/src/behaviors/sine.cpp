#include "animation/modifiers.hpp"
#include "behaviors/behavior_system.hpp"
#include "runtime/tick_order.hpp"

#include <strata/random.hpp>
#include <strata/sine.hpp>

#include <span>

namespace strata {
namespace detail {
namespace {

double wave_height(Waveform wave, double phase) {
    const double sawtooth = phase < 0.5 ? 2 * phase : 2 * phase - 2;
    switch (wave) {
    case Waveform::sine: return heading(phase * 360).y;
    case Waveform::triangle: return std::copysign(1 - std::abs(2 * std::abs(sawtooth) - 1), sawtooth);
    case Waveform::square: return phase < 0.5 ? 1 : -1;
    case Waveform::sawtooth: return sawtooth;
    default: return -sawtooth;
    }
}

std::optional<Animated> animated_by(SineProperty property) {
    using enum SineProperty;
    switch (property) {
    case x:
    case y:
    case forward: return Animated::position;
    case width:
    case height:
    case size: return Animated::size;
    case scale: return Animated::scale;
    case angle: return Animated::angle;
    case opacity: return Animated::opacity;
    default: return std::nullopt;
    }
}

// What the wave adds to the property for each unit of its value.
Vec2 swing_axis(Instance instance, SineProperty property) {
    using enum SineProperty;
    switch (property) {
    case y:
    case height: return {0, 1};
    case forward: return heading(waved_value(instance, Animated::angle).x);
    case size: {
        const Vec2 middle = wave_center(instance, Animated::size);
        return {1, std::isfinite(middle.y / middle.x) && middle.x > 0 ? middle.y / middle.x : 1};
    }
    case scale: {
        const Vec2 middle = wave_center(instance, Animated::scale);
        return {std::copysign(1.0, middle.x), std::copysign(1.0, middle.y)};
    }
    default: return {1, 0};
    }
}

template <class Waves> auto waves_of(Waves& component) {
    if constexpr (std::is_same_v<const Waves, const Sine>) {
        return std::span(&component, 1);
    } else {
        return std::span(component.waves);
    }
}

// Summed afresh from what the instance has now, so a wave that has been assigned to or erased leaves nothing.
WaveOffsets sum_waves(Instance instance) {
    WaveOffsets offsets{};
    const auto add = [&](auto* component) {
        if (component == nullptr) return;
        for (const Sine& sine : waves_of(*component)) {
            if (const auto animated = animated_by(sine.memory.swung.value_or(SineProperty::value)))
                offsets.of(*animated) = offsets.of(*animated).value_or(Vec2{}) + sine.memory.offset;
        }
    };
    add(instance.find<const Sine>());
    add(instance.find<const Sines>());
    return offsets;
}

void show_waves(const Instance& instance) {
    set_wave_offsets(instance, sum_waves(instance));
}

void sample_wave(Instance instance, Sine& sine) {
    sine.phase -= std::floor(sine.phase);
    sine.value = wave_height(sine.waveform, sine.phase) * sine.magnitude;
    sine.memory.swung = sine.property;
    sine.memory.offset = swing_axis(instance, sine.property) * sine.value;
}

Activity swing(Instance instance, std::span<Sine> waves, double dt) {
    const auto starts = [](const Sine& sine) { return !sine.paused && !sine.memory.swung; };
    if (std::ranges::any_of(waves, starts))
        show_waves(instance);  // what it was assigned over comes off first
    for (Sine& sine : waves) {
        if (sine.paused) continue;
        if (starts(sine) && sine.random_phase) sine.phase = instance.layout().random().uniform();
        sine.phase += std::fmod(dt, sine.period) / sine.period;
        sample_wave(instance, sine);
    }
    show_waves(instance);
    return idle_if(std::ranges::all_of(waves, &Sine::paused));
}

// A copy of a running wave goes on from its phase.
void put_waves_on(Instance instance, std::span<Sine> waves) {
    if (!instance.alive()) return;
    const bool restoring = instance.layout().restoring();
    for (Sine& sine : waves) {
        if (restoring && std::exchange(sine.memory.from_old_save, false))
            assume_wave_offsets(instance, sum_waves(instance));
        if (!restoring && sine.memory.swung) sample_wave(instance, sine);
    }
    if (!restoring) show_waves(instance);
}

template <class Waves> void install_waves(Layout layout, int order) {
    on_checked_tick<Waves>(layout, Phase::movement, order, [layout](double dt) {
        step_busy<Waves>(layout, [dt](Instance instance, Waves& waves) {
            // What the game has erased from the list comes off first, whether or not a Sine's step came
            // before.
            if (std::is_same_v<Waves, Sines> && instance.has<Sine>()) show_waves(instance);
            return swing(instance, waves_of(waves), dt);
        });
    });
    layout.on_added<Waves>([](Instance instance, Waves& waves) { put_waves_on(instance, waves_of(waves)); });
    layout.on_removed<Waves>([](Instance instance, Waves&) {
        if (!instance.has<Waves>()) show_waves(instance);  // otherwise it is being replaced or destroyed
    });
}

}  // namespace
}  // namespace detail

using namespace detail;

void Sine::install(Layout layout) {
    install_waves<Sine>(layout, tick_order::sine);
}

void Sine::validate() const {
    known(property, SineProperty::value, "Sine::property");
    known(waveform, Waveform::reverse_sawtooth, "Sine::waveform");
    positive(period, "Sine::period");
    finite(magnitude, "Sine::magnitude");
    finite(phase, "Sine::phase");
    finite(memory.offset, "Sine::memory.offset");
}

void Sines::install(Layout layout) {
    install_waves<Sines>(layout, tick_order::sines);
}

void Sines::validate() const {
    for (const Sine& sine : waves) sine.validate();
}

}  // namespace strata
