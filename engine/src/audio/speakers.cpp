#include "audio/speakers.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace strata::detail {
namespace {

constexpr float half_power = 0.70710678F;
constexpr StereoGain front_left{1, 0}, front_right{0, 1}, centre{half_power, half_power};
constexpr StereoGain other_left{half_power, 0}, other_right{0, half_power}, other_centre{0.5F, 0.5F};
constexpr StereoGain subwoofer{half_power / 2, half_power / 2};

// In the order of a mask's bits, which is also the order of the channels.
constexpr std::array wave_speakers{
    front_left,   front_right,  centre,      subwoofer,  //
    other_left,   other_right,                           // back
    other_left,   other_right,                           // either side of the centre
    other_centre,                                        // back
    other_left,   other_right,                           // sides
    other_centre,                                        // overhead
    other_left,   other_centre, other_right,             // top front
    other_left,   other_centre, other_right,             // top back
};

// By the number of channels, as FLAC defines them. Any more channels go to the middle.
constexpr std::array<std::uint32_t, 9> usual_masks{0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};

}  // namespace

Downmix wave_downmix(std::size_t channels, std::uint32_t mask) {
    if (mask == 0) mask = usual_masks[std::min(channels, usual_masks.size() - 1)];
    Downmix gains;
    StereoGain sum;
    for (; gains.size() < channels; mask &= mask - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(mask));
        gains.push_back(bit < wave_speakers.size() ? wave_speakers[bit] : other_centre);
        sum = {sum.left + gains.back().left, sum.right + gains.back().right};
    }
    const float most = std::max(sum.left, sum.right);
    for (StereoGain& gain : gains) gain = {gain.left / most, gain.right / most};
    return gains;
}

Downmix ogg_downmix(std::size_t channels) {
    Downmix gains = wave_downmix(channels, 0);
    if (channels == 3 || (channels >= 5 && channels <= 8)) std::swap(gains[1], gains[2]);
    if (channels >= 6 && channels <= 8) std::rotate(gains.begin() + 3, gains.begin() + 4, gains.end());
    // Of 6.1's three surround speakers, WAV has the middle one first and Ogg has it last.
    if (channels == 7) std::rotate(gains.begin() + 3, gains.begin() + 4, gains.end() - 1);
    return gains;
}

}  // namespace strata::detail
