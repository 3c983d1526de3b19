#pragma once

#include <bit>
#include <cstdint>

namespace strata::detail {

// Roughly where a box lies in one cell, in four bytes, so that one addition compares two boxes.
//
// There is a byte for each side: left, top, right, bottom. Its low seven bits say how many 128ths of the cell
// lie between that side of the box and the same side of the cell. Its top bit says that the box goes on into
// the next cell there. Rounding keeps order, so only boxes that come within a step of touching need their
// doubles compared.
class Insets {
public:
    static constexpr int step_bits = 7;
    static constexpr std::uint32_t last_step = (1U << step_bits) - 1;
    static constexpr std::uint32_t past_left = 0x80, past_top = 0x8000, past_right = 0x80'0000,
                                   past_bottom = 0x8000'0000;
    static constexpr std::uint32_t past_any = past_left | past_top | past_right | past_bottom;
    // Two boxes that share one of these are also together in the cell on that side, and belong to that one.
    static constexpr std::uint32_t past_start = past_left | past_top;

    Insets() = default;
    explicit Insets(std::uint32_t bits) : bits_(bits) {}
    // From bytes that all count from the left or the top.
    static Insets of_steps(std::uint32_t steps) {
        return Insets(steps ^ (last_step << 16 | last_step << 24));
    }

    std::uint32_t bits() const { return bits_; }
    std::uint32_t past() const { return bits_ & past_any; }
    // The same box in a cell that it goes past on these sides.
    Insets going(std::uint32_t past) const { return Insets((bits_ & ~(past - (past >> step_bits))) | past); }

    bool met_elsewhere(Insets other) const { return (bits_ & other.bits_ & past_start) != 0; }
    // False if the boxes are apart, or if they are to be found in another cell.
    bool may_meet(Insets other) const {
        return ((facing_sums(other) & past_any) | (bits_ & other.bits_ & past_start)) == 0;
    }
    bool surely_overlap(Insets other) const { return ((facing_sums(other) + 0x0101'0101) & past_any) == 0; }

    // Each byte where that of the opposite side was.
    std::uint32_t facing() const { return std::rotl(bits_ & ~past_any, 16); }

    bool operator==(const Insets&) const = default;

private:
    // If one box's left and the other's right add up to the whole cell, there is a gap between them.
    std::uint32_t facing_sums(Insets other) const { return (bits_ & ~past_any) + other.facing(); }

    std::uint32_t bits_;
};

}  // namespace strata::detail
