#include "audio/music_player.hpp"

namespace strata::detail {
namespace {

// Stands for music that has fallen silent, so that asking for it again starts it from the beginning.
constexpr std::uint64_t spent_track = ~std::uint64_t{0};

}  // namespace

void MusicPlayer::request(const Track& track) {
    // Asking again for silence can only hasten it.
    if (track.key == wanted_.key && (track.key != 0 || track.options.fade >= envelope_.seconds_left()))
        return;
    wanted_ = track;
    // Music that is asked for again on its way out comes back from where it is.
    const bool stays = track.key == playing_.key && track.options.loop == playing_.options.loop;
    envelope_.go_to(stays ? track.options.volume : 0, track.options.fade);
    if (!stays && envelope_.value() == 0) playing_.key = spent_track;
}

void MusicPlayer::read(std::span<float> block, int rate) {
    if (stream_ != nullptr && !halted_) stream_->read(block, rate);
}

void MusicPlayer::shape(std::span<float> block, int rate, const Mixer& mixer) {
    const double frames = static_cast<double>(block.size()) / 2;
    const bool held = mixer.held(music_bus);
    if (!halted_) envelope_.advance(frames / rate);

    const double target = held || halted_ ? 0 : envelope_.value() * mixer.level(music_bus);
    const double slope = (target - gain_) / frames;
    for (std::size_t i = 0; i < block.size(); ++i)
        block[i] *= static_cast<float>(gain_ + slope * static_cast<double>(i >> 1));
    gain_ = target;

    const bool leaving = wanted_.key != playing_.key || wanted_.options.loop != playing_.options.loop;
    const bool ended = stream_ == nullptr || stream_->ended();
    if (leaving && (ended || gain_ == 0)) change_track(mixer);
    if (!leaving && ended) wanted_ = playing_ = {};
    halted_ = held;
}

void MusicPlayer::change_track(const Mixer& mixer) {
    playing_ = wanted_;
    stream_ = playing_.stream;
    if (stream_ == nullptr) return;

    stream_->restart(playing_.options.loop);
    envelope_ = Ramp(0);
    envelope_.go_to(playing_.options.volume, playing_.options.fade);
    gain_ = mixer.held(music_bus) ? 0 : envelope_.value() * mixer.level(music_bus);
}

}  // namespace strata::detail
