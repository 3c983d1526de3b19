#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/random.hpp>
#include <strata/sine.hpp>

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

// A property that is one number is in x.
Vec2 read_swung(Instance instance, SineProperty property) {
    using enum SineProperty;
    switch (property) {
    case x:
    case y:
    case forward: return instance.local_position();
    case width:
    case height:
    case size: return instance.size();
    case scale: return instance.local_scale();
    case angle: return {instance.local_angle(), 0};
    case opacity: return {instance.opacity(), 0};
    default: return {};
    }
}

void write_swung(Instance instance, SineProperty property, Vec2 to) {
    using enum SineProperty;
    switch (property) {
    case x:
    case y:
    case forward: instance.set_local_position(to); break;
    case width:
    case height:
    case size: instance.set_size(upper(to, {})); break;
    case scale: instance.set_local_scale(to); break;
    case angle: instance.set_local_angle(to.x); break;
    case opacity: instance.set_opacity(to.x); break;
    default: break;
    }
}

// What the wave adds to the property for each unit of its value.
Vec2 swing_axis(Instance instance, const Sine& sine) {
    using enum SineProperty;
    switch (sine.property) {
    case y:
    case height: return {0, 1};
    case forward: return heading(instance.local_angle());
    case size: return {1, sine.memory.middle.x > 0 ? sine.memory.middle.y / sine.memory.middle.x : 1};
    case scale: return {std::copysign(1.0, sine.memory.middle.x), std::copysign(1.0, sine.memory.middle.y)};
    default: return {1, 0};
    }
}

// Only what others have changed is added, so rounding and clamping never move the middle.
void recenter_wave(Instance instance, SineMemory& memory, SineProperty swung) {
    memory.middle += read_swung(instance, swung) - memory.written;
}

void center_wave(Instance instance, Sine& sine) {
    sine.memory.swung = sine.property;
    sine.memory.middle = sine.memory.written = read_swung(instance, sine.property);
}

void show_wave(Instance instance, Sine& sine) {
    sine.phase -= std::floor(sine.phase);
    sine.value = wave_height(sine.waveform, sine.phase) * sine.magnitude;
    write_swung(instance, sine.property, sine.memory.middle + swing_axis(instance, sine) * sine.value);
    sine.memory.written = read_swung(instance, sine.property);
}

// A copy of a running wave goes on from its phase. The property that it finds has no wave on it, even where
// it replaces the original.
void put_wave_on(Instance instance, Sine& sine) {
    if (!sine.memory.swung || !instance.alive() || instance.layout().restoring()) return;
    center_wave(instance, sine);
    show_wave(instance, sine);
}

void take_wave_off(Instance instance, Sine& sine) {
    const std::optional<SineProperty> swung = sine.memory.swung;
    if (!swung || !instance.alive()) return;
    recenter_wave(instance, sine.memory, *swung);
    write_swung(instance, *swung, sine.memory.middle);
}

void swing(Instance instance, Sine& sine, double dt) {
    if (sine.paused) return;
    if (!sine.memory.swung && sine.random_phase) sine.phase = instance.layout().random().uniform();
    if (sine.memory.swung != sine.property) {
        take_wave_off(instance, sine);
        center_wave(instance, sine);
    }
    sine.phase += std::fmod(dt, sine.period) / sine.period;
    recenter_wave(instance, sine.memory, sine.property);
    show_wave(instance, sine);
}

}  // namespace
}  // namespace detail

using namespace detail;

void Sine::install(Layout layout) {
    on_checked_tick<Sine>(layout, Phase::movement, tick_order::sine, [layout](double dt) {
        layout.each<Sine>([dt](Instance instance, Sine& sine) { swing(instance, sine, dt); });
    });
    layout.on_added<Sine>(put_wave_on);
    layout.on_removed<Sine>(take_wave_off);
}

void Sine::validate() const {
    known(property, SineProperty::value, "Sine::property");
    known(waveform, Waveform::reverse_sawtooth, "Sine::waveform");
    positive(period, "Sine::period");
    finite(magnitude, "Sine::magnitude");
    finite(phase, "Sine::phase");
    finite(memory.middle, "Sine::memory.middle");
    finite(memory.written, "Sine::memory.written");
}

void Sines::install(Layout layout) {
    on_checked_tick<Sines>(layout, Phase::movement, tick_order::sines, [layout](double dt) {
        layout.each<Sines>([dt](Instance instance, Sines& sines) {
            for (Sine& sine : sines.waves) swing(instance, sine, dt);
        });
    });
    layout.on_added<Sines>([](Instance instance, Sines& sines) {
        for (Sine& sine : sines.waves) put_wave_on(instance, sine);
    });
    layout.on_removed<Sines>([](Instance instance, Sines& sines) {
        for (Sine& sine : sines.waves) take_wave_off(instance, sine);
    });
}

void Sines::validate() const {
    for (const Sine& sine : waves) sine.validate();
}

}  // namespace strata
