#include "behaviors/crowd_scale.hpp"

#include "base/check.hpp"

#include <algorithm>

namespace strata::detail {

double CrowdScale::widen(int group, int size_class, double radius) {
    const auto name_of = [](const Band& band) { return std::pair(band.group, band.size_class); };
    auto band = std::ranges::lower_bound(bands_, std::pair(group, size_class), {}, name_of);
    if (band == bands_.end() || name_of(*band) != std::pair(group, size_class))
        band = bands_.insert(band, {group, size_class});
    return band->largest_radius = std::max(band->largest_radius, radius);
}

void CrowdScale::fields(Archive& archive) {
    archive("base_radius", base_radius);
    archive("bands", bands_);
    if (archive.loading()) not_negative(base_radius, "a crowd's base radius");
}

void CrowdScale::Band::fields(Archive& archive) {
    archive("group", group);
    archive("size_class", size_class);
    archive("largest_radius", largest_radius);
    if (archive.loading()) positive(largest_radius, "a crowd's largest radius");
}

}  // namespace strata::detail
