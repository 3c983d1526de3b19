#pragma once

#include <cstdint>
#include <string_view>

namespace strata::detail {

// A 64-bit hash of a sequence of numbers, the same on every platform. Saves and replays store its results,
// so it must never change. It detects accidents, and is no defence against forgery.
class Digest {
public:
    // Each step is a bijection of the state, so a difference in one word alone never cancels.
    void add(std::uint64_t word) {
        state_ = (state_ ^ word) * 0xBF58'476D'1CE4'E5B9;
        state_ ^= state_ >> 29;
        state_ *= 0x94D0'49BB'1331'11EB;
        state_ ^= state_ >> 32;
    }

    void add(std::string_view bytes) {
        std::uint64_t word = bytes.size();
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            if (at % 8 == 0) add(word);
            word = word << 8 | static_cast<unsigned char>(bytes[at]);
        }
        add(word);
    }

    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0x9E37'79B9'7F4A'7C15;
};

// SplitMix64's output function, which spreads every bit over all. It must never change either.
constexpr std::uint64_t mixed_bits(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
}

// For a sum over parts, in which one part can be replaced without reading the others.
inline std::uint64_t digest_of(std::uint64_t place, std::uint64_t value) {
    Digest digest;
    digest.add(place);
    digest.add(value);
    return digest.value();
}

}  // namespace strata::detail
