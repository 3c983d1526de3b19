#include "audio/audio_state.hpp"
#include "audio/spatial_audio.hpp"
#include "base/fail.hpp"

#include <strata/engine.hpp>
#include <strata/layout.hpp>

namespace strata {

using namespace detail;

namespace {

template <class Fn> auto with_bus(AudioState* owner, std::uint64_t key, Fn fn) {
    if (owner == nullptr) fail(ErrorCode::stale_handle, "the volume group is null, or its Audio is gone");
    const std::scoped_lock lock(owner->mutex);
    return fn(owner->mixer.buses[static_cast<std::size_t>(key)]);
}

// For a voice that has ended, the result is the default of what `fn` returns.
template <class Fn> auto with_channel(AudioState* owner, std::uint64_t key, Fn fn) {
    using Result = std::invoke_result_t<Fn, Channel&>;
    if (key == 0 || owner == nullptr) return Result();
    const std::scoped_lock lock(owner->mutex);
    Channel* const voice = owner->mixer.find(key);
    return voice == nullptr ? Result() : fn(*voice);
}

void move_channel(Channel& voice, const AudioState& state, std::optional<Vec2> position, Instance target) {
    set_place(voice, state.engine, position, target);
    update_place(voice, state.engine.current(), state.config);
}

}  // namespace

double Sound::duration() const {
    const ApiCall call;
    if (!*this) fail(ErrorCode::stale_handle, "the sound is null");
    const DecodedSound& sound = AudioState::file_of(*this).sound;
    return static_cast<double>(sound.frames) / sound.rate;
}

double VolumeGroup::volume() const {
    const ApiCall call;
    return with_bus(audio(), key_, [](const Bus& bus) { return bus.volume.target(); });
}

void VolumeGroup::set_volume(double volume, double fade) const {
    const ApiCall call;
    between_0_and_1(volume, "a volume");
    not_negative(fade, "a fade");
    with_bus(audio(), key_, [&](Bus& bus) { bus.volume.go_to(volume, fade); });
}

bool VolumeGroup::paused() const {
    const ApiCall call;
    return with_bus(audio(), key_, [](const Bus& bus) { return bus.paused; });
}

void VolumeGroup::set_paused(bool paused) const {
    const ApiCall call;
    with_bus(audio(), key_, [&](Bus& bus) { bus.paused = paused; });
}

Voice::operator bool() const {
    return with_channel(audio(), key_, [](const Channel&) { return true; });
}

void Voice::stop(double fade) const {
    not_negative(fade, "a fade");
    with_channel(audio(), key_, [&](Channel& voice) { voice.stop(fade); });
}

double Voice::volume() const {
    return with_channel(audio(), key_, [](const Channel& voice) { return voice.volume.target(); });
}

void Voice::set_volume(double volume, double fade) const {
    between_0_and_1(volume, "a volume");
    not_negative(fade, "a fade");
    with_channel(audio(), key_, [&](Channel& voice) { voice.volume.go_to(volume, fade); });
}

double Voice::pitch() const {
    return with_channel(audio(), key_, [](const Channel& voice) { return voice.pitch; });
}

void Voice::set_pitch(double pitch) const {
    const ApiCall call;
    valid_pitch(pitch);
    with_channel(audio(), key_, [&](Channel& voice) { voice.pitch = pitch; });
}

std::optional<Vec2> Voice::position() const {
    return with_channel(audio(), key_, [](const Channel& voice) { return voice.position; });
}

void Voice::set_position(std::optional<Vec2> position) const {
    if (position) finite(*position, "a voice's position");
    with_channel(audio(), key_, [&](Channel& voice) { move_channel(voice, *audio(), position, {}); });
}

Instance Voice::source() const {
    return with_channel(audio(), key_,
                        [](const Channel& voice) { return voice.target ? voice.target : Instance{}; });
}

void Voice::set_source(Instance instance) const {
    const ApiCall call;
    if (audio() != nullptr) audio()->check_target(instance);
    with_channel(audio(), key_,
                 [&](Channel& voice) { move_channel(voice, *audio(), voice.position, instance); });
}

bool Voice::paused() const {
    return with_channel(audio(), key_, [](const Channel& voice) { return voice.paused; });
}

void Voice::set_paused(bool paused) const {
    with_channel(audio(), key_, [&](Channel& voice) { voice.paused = paused; });
}

}  // namespace strata
