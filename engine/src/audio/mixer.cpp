#include "audio/mixer.hpp"

namespace strata::detail {
namespace {

constexpr std::ptrdiff_t max_benched = 1024;  // each that is in earshot looks at every channel in every tick

}  // namespace

void Channel::stop(double fade) {
    if (displaced || (stopping && fade >= envelope.seconds_left())) return;
    stopping = true;
    envelope.go_to(0, fade);
}

// A voice that is heard leaves a displaced one behind at most once a block, so only benched loops need more
// room.
Mixer::Mixer(std::size_t max_voices) : max_voices_(max_voices) {
    channels_.reserve(2 * max_voices);
}

double Mixer::level(std::size_t bus) const {
    return buses[master_bus].volume.value() * (bus == master_bus ? 1 : buses[bus].volume.value());
}

// A sound matters less as it plays out, so that of two equals the older gives way.
std::pair<int, double> Mixer::standing(const Channel& voice) const {
    const double left = voice.loop ? 1 : 1 - voice.cursor / static_cast<double>(voice.sound->frames);
    const double loudness = voice.volume.target() * voice.envelope.target() *
                            buses[voice.bus].volume.target() * std::max(voice.ears.x, voice.ears.y);
    return {voice.priority, loudness * left};
}

// As the rival stood when it began, or an equal would keep cutting it off.
bool Mixer::outranks_from_start(const Channel& voice, Channel rival) const {
    rival.cursor = 0;
    return standing(voice) > standing(rival);
}

template <class Test> std::pair<std::size_t, Channel*> Mixer::weakest(Test test) {
    std::size_t count = 0;
    Channel* found = nullptr;
    for (Channel& voice : channels_) {
        if (!voice.counts() || !test(voice)) continue;
        ++count;
        if (found == nullptr || standing(voice) < standing(*found)) found = &voice;
    }
    return {count, found};
}

Channel* Mixer::rival_of(const Channel& voice) {
    const auto [twins, twin] = weakest([&](const Channel& other) { return other.sound == voice.sound; });
    if (twins >= static_cast<std::size_t>(voice.sound->def.max_voices)) return twin;
    const auto [all, any] = weakest([](const Channel&) { return true; });
    return all >= max_voices_ ? any : nullptr;
}

void Mixer::give_way(Channel& voice) {
    if (voice.can_come_back()) {
        voice.benched = true;
    } else {
        voice.stop(0);
        voice.displaced = true;
    }
}

std::uint64_t Mixer::start(Channel voice) {
    const auto same_moment = [&](const Channel& other) {
        return other.sound == voice.sound && !voice.loop && !other.loop && !other.stopping && !other.paused &&
               other.age < voice.sound->def.min_interval && other.bus == voice.bus;
    };

    Channel* rival = weakest(same_moment).second;
    if (rival != nullptr) {
        if (!outranks_from_start(voice, *rival)) return 0;
    } else {
        rival = rival_of(voice);
    }

    const bool loses = rival != nullptr && standing(voice) < standing(*rival);
    if (voice.can_come_back() && (loses || voice.ears == Vec2{})) {
        if (std::ranges::count(channels_, true, &Channel::benched) >= max_benched) return 0;
        voice.benched = true;
    } else if (loses) {
        return 0;
    } else if (rival != nullptr) {
        give_way(*rival);
        if (rival->displaced && rival->age == 0)
            channels_.erase(channels_.begin() + (rival - channels_.data()));
    }
    voice.key = ++last_key_;
    return channels_.emplace_back(voice).key;
}

void Mixer::review_loops() {
    for (Channel& voice : channels_) voice.benched |= voice.can_come_back() && voice.ears == Vec2{};
    for (Channel& voice : channels_) {
        if (!voice.benched || voice.stopping || voice.ears == Vec2{}) continue;
        Channel* const rival = rival_of(voice);
        if (rival != nullptr && !outranks_from_start(voice, *rival)) continue;
        if (rival != nullptr) give_way(*rival);
        voice.benched = false;
    }
}

Channel* Mixer::find(std::uint64_t key) {
    const auto found = std::ranges::lower_bound(channels_, key, {}, &Channel::key);
    return found != channels_.end() && found->key == key && !found->displaced ? &*found : nullptr;
}

std::size_t Mixer::voice_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(channels_, &Channel::counts));
}

void Mixer::mix(std::span<float> block, int rate) {
    for (Bus& bus : buses) bus.volume.advance(static_cast<double>(block.size()) / 2 / rate);
    for (Channel& voice : channels_) {
        if (!play(voice, block, rate)) voice.sound = nullptr;
    }
    std::erase_if(channels_, [](const Channel& voice) { return voice.sound == nullptr; });
    limit(block, rate);
}

// Every change of gain is spread over a block, so that none clicks. Returns whether the voice goes on.
bool Mixer::play(Channel& voice, std::span<float> block, int rate) {
    const bool waiting = voice.paused || voice.benched || held(voice.bus);
    if (waiting && voice.gain == Vec2{}) return !voice.stopping;

    const auto wanted = [&] {
        return waiting ? Vec2{}
                       : voice.ears * (voice.volume.value() * voice.envelope.value() * level(voice.bus));
    };
    const double frames = static_cast<double>(block.size()) / 2, seconds = frames / rate;
    Vec2 gain = voice.age == 0 ? wanted() : voice.gain;
    voice.volume.advance(seconds);
    voice.envelope.advance(seconds);
    voice.age += seconds;
    voice.gain = wanted();

    const DecodedSound& sound = *voice.sound;
    const Vec2 slope = (voice.gain - gain) / frames;
    const double step = voice.pitch * sound.rate / rate;
    const auto length = static_cast<double>(sound.frames);
    float* out = block.data();
    for (const StereoFrame frame : resampler_.read(sound, voice.loop, voice.cursor, step, block.size() / 2)) {
        *out++ += frame.left * static_cast<float>(gain.x);
        *out++ += frame.right * static_cast<float>(gain.y);
        gain += slope;
        voice.cursor += step;
        if (voice.cursor >= length && !voice.loop) return false;
    }
    return !voice.stopping || voice.envelope.value() > 0;
}

// Turns a sum that would clip down at once, and lets it back up slowly.
void Mixer::limit(std::span<float> block, int rate) {
    constexpr float recovery_per_second = 2;
    const float recovery = recovery_per_second / static_cast<float>(rate);
    for (std::size_t i = 0; i < block.size(); i += 2) {
        const float peak = std::max({std::abs(block[i]), std::abs(block[i + 1]), 1.0F});
        headroom_ = std::min(headroom_ + recovery, 1 / peak);
        block[i] *= headroom_;
        block[i + 1] *= headroom_;
    }
}

}  // namespace strata::detail
