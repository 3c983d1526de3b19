// Which of many circles overlap. They are sorted into rows and each row from left to right, so that a
// circle's neighbours are a few short runs of the array. Circles of very different sizes get rows of their
// own.
#pragma once

#include "behaviors/crowd_scale.hpp"

#include <strata/math.hpp>

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace strata::detail {

struct CrowdCircle {
    Vec2 center{};
    double radius = 0;  // positive
    int group = 0;      // only circles of one group meet
};

// Places in the list of circles.
struct CrowdContact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

class CrowdContacts {
public:
    // How many circles of one row are tried against a circle. Only a pile has more in reach, and would
    // otherwise cost the square of its size.
    static constexpr std::uint32_t most_tried = 32;
    // A circle is tried only against those whose centres are within so many of its radii, along each axis.
    static constexpr double reach_in_radii = 8;

    // Each overlapping pair once. The list lasts until the next call.
    std::span<const CrowdContact> find(const std::vector<CrowdCircle>& circles, CrowdScale& scale);

    // A circle that had over half as many to try in one row. Circles that keep apart cannot fill the other
    // half, so for any other it makes no difference whether those were given.
    struct Pile {
        std::uint32_t circle;
        double reach;  // of its rows, from its centre
    };
    // Of the latest search.
    std::span<const Pile> piles() const { return piles_; }

private:
    struct Entry {
        double row;
        Vec2 center;
        double radius;
        std::uint32_t circle;

        bool before(double other_row, double x) const {
            return row != other_row ? row < other_row : center.x < x;
        }
        bool operator<(const Entry& other) const {
            const bool tied = row == other.row && center.x == other.center.x;
            return tied ? circle < other.circle : before(other.row, other.center.x);
        }
    };
    // Circles of one group whose radii are within a factor of two. Its rows are as high as the largest.
    struct Band {
        int group = 0;
        int size_class = 0;
        double largest_radius = 0;
        std::vector<Entry> entries;

        double row_at(double y) const;
    };
    struct Rank {
        int group;
        int size_class;
        std::uint32_t circle;

        auto operator<=>(const Rank&) const = default;
    };

    void fill_bands(const std::vector<CrowdCircle>& circles, CrowdScale& scale);
    static void sort_into_rows(Band& band);
    void search_within(const Band& band);
    void search_larger(const Band& band, const Band& larger);
    void try_run(const Entry& entry, const Band& band, std::size_t start, double row);

    std::vector<Rank> ranks_;
    std::vector<Band> bands_;  // those past `band_count_` are kept for their memory
    std::size_t band_count_ = 0;
    std::vector<CrowdContact> contacts_;  // those past `found_` are room
    std::size_t found_ = 0;
    std::vector<Pile> piles_;
};

}  // namespace strata::detail
