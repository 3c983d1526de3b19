// Reads a sound at any speed, and leaves out what that makes too high for the device.
//
// One filter for a high speed would be very long. So the part of the sound that a block needs has its rate
// halved, by short filters, until it is less than twice as fast as the device. Nothing is kept from one block
// to the next, so the speed may change at any time and all voices can share one of these.
#pragma once

#include "audio/decoded_sound.hpp"
#include "audio/resampler.hpp"

#include <span>

namespace strata::detail {

class VoiceResampler {
public:
    VoiceResampler();

    // That many frames, from `cursor` on and `step` of the sound's frames apart. If it `loops`, the cursor
    // counts on through every repeat. They are valid until the next call.
    std::span<const StereoFrame> read(const DecodedSound& sound, bool loops, double cursor, double step,
                                      std::size_t frames);

private:
    struct Filters;

    void halve_window(std::span<const float> weights, std::size_t channels);

    const Filters* filters_;
    std::vector<float> window_;  // the part of the sound
    std::vector<float> odd_;     // every other frame of it
    std::vector<StereoFrame> out_;
};

}  // namespace strata::detail
