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

void MusicPlayer::shape(std::span<float> block, int rate, const Mixer& mixer) {
    const double frames = static_cast<double>(block.size()) / 2;
    const bool held = mixer.held(music_bus);
    if (!halted_) envelope_.advance(frames / rate);

    const double target = held || halted_ ? 0 : envelope_.value() * mixer.level(music_bus);
    const double slope = (target - gain_) / frames;
    for (std::size_t i = 0; i < block.size(); ++i) {
        const auto gain = static_cast<float>(gain_ + slope * static_cast<double>(i >> 1));
        block[i] = std::isfinite(block[i]) ? block[i] * gain : 0;
    }
    gain_ = target;

    const bool leaving = wanted_.key != playing_.key || wanted_.options.loop != playing_.options.loop;
    const bool ended = Mix_PlayingMusic() == 0;
    if (leaving && (ended || gain_ == 0)) change_track(mixer);
    if (!leaving && ended) wanted_ = playing_ = {};

    if (held != halted_) held ? Mix_PauseMusic() : Mix_ResumeMusic();
    halted_ = held;
}

// This thread holds SDL_mixer's lock, and none of its own fades is ever under way, so these calls do not
// wait.
void MusicPlayer::change_track(const Mixer& mixer) {
    Mix_HaltMusic();
    playing_ = wanted_;
    if (playing_.key == 0) return;

    Mix_PlayMusic(playing_.stream, playing_.options.loop ? -1 : 1);
    halted_ = false;
    envelope_ = Ramp(0);
    envelope_.go_to(playing_.options.volume, playing_.options.fade);
    gain_ = mixer.held(music_bus) ? 0 : envelope_.value() * mixer.level(music_bus);
}

}  // namespace strata::detail
