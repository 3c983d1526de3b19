#pragma once

#include <strata/archive.hpp>

#include <vector>

namespace strata::detail {

// The sizes by which the search of a crowd lays out its rows. The order of its contacts follows from them, so
// they must not depend on which members are awake. They are kept from tick to tick, and saved, instead.
class CrowdScale {
public:
    // While it is, the next search has to be given every member.
    bool is_blank() const { return base_radius == 0; }
    void clear() {
        base_radius = 0;
        bands_.clear();
    }
    std::size_t band_count() const { return bands_.size(); }
    // Takes a radius into account, and returns the largest that the band has had.
    double widen(int group, int size_class, double radius);

    void fields(Archive& archive);

    double base_radius = 0;  // where size class 0 begins

private:
    struct Band {
        int group = 0;
        int size_class = 0;
        double largest_radius = 0;

        void fields(Archive& archive);
    };

    std::vector<Band> bands_;  // by group and size class
};

}  // namespace strata::detail
