#include "behaviors/crowd_contacts.hpp"

#include "base/bucket_sort.hpp"
#include "geometry/vector.hpp"

namespace strata::detail {

// Far enough out, rows merge; they stay whole numbers that can be counted through.
double CrowdContacts::Band::row_at(double y) const {
    constexpr double last_row = 1e15;
    return std::floor(std::clamp(y / largest_radius / 2, -last_row, last_row));
}

std::span<const CrowdContact> CrowdContacts::find(const std::vector<CrowdCircle>& circles,
                                                  CrowdScale& scale) {
    found_ = 0;
    piles_.clear();
    fill_bands(circles, scale);
    for (Band& band : std::span(bands_).first(band_count_))
        band.largest_radius = scale.widen(band.group, band.size_class, band.largest_radius);
    for (std::size_t band = 0; band < band_count_; ++band) sort_into_rows(bands_[band]);
    for (std::size_t band = 0; band < band_count_; ++band) {
        search_within(bands_[band]);
        for (std::size_t next = band + 1; next < band_count_ && bands_[next].group == bands_[band].group;
             ++next)
            search_larger(bands_[band], bands_[next]);
    }
    return {contacts_.data(), found_};
}

void CrowdContacts::fill_bands(const std::vector<CrowdCircle>& circles, CrowdScale& scale) {
    band_count_ = 0;
    if (circles.empty()) return;
    if (scale.is_blank()) scale.base_radius = std::ranges::min(circles, {}, &CrowdCircle::radius).radius;
    const double base = scale.base_radius;
    ranks_.resize(circles.size());
    for (std::uint32_t at = 0; at < circles.size(); ++at) {
        const double radius = circles[at].radius;
        ranks_[at] = {circles[at].group, base <= radius && radius < 2 * base ? 0 : std::ilogb(radius / base),
                      at};
    }
    const double per_circle = 1 / static_cast<double>(circles.size());
    bucket_sort(ranks_, [&](const Rank& rank) {
        constexpr int classes = 8;
        const int size_class = std::clamp(rank.size_class, -classes, classes);
        return static_cast<double>(rank.group) * (2 * classes + 1) + size_class +
               (std::abs(size_class) < classes ? rank.circle * per_circle : 0);
    });

    const Rank* last = nullptr;
    for (const Rank& rank : ranks_) {
        if (last == nullptr || last->group != rank.group || last->size_class != rank.size_class) {
            if (band_count_ == bands_.size()) bands_.emplace_back();
            Band& opened = bands_[band_count_++];
            opened.group = rank.group;
            opened.size_class = rank.size_class;
            opened.largest_radius = 0;
            opened.entries.clear();
        }
        last = &rank;
        Band& band = bands_[band_count_ - 1];
        const CrowdCircle& circle = circles[rank.circle];
        band.largest_radius = std::max(band.largest_radius, circle.radius);
        // Field by field: a temporary would be written in small pieces and read in large ones, which stalls.
        Entry& entry = band.entries.emplace_back();
        entry.center = circle.center;
        entry.radius = circle.radius;
        entry.circle = rank.circle;
    }
}

void CrowdContacts::sort_into_rows(Band& band) {
    double widest = 1;
    for (Entry& entry : band.entries) {
        entry.row = band.row_at(entry.center.y);
        widest = std::max(widest, std::abs(entry.center.x - band.entries[0].center.x));
    }
    // Each row's share of the key stays clear of the next row's.
    const double middle = band.entries[0].center.x;
    const double per_pixel = 0.45 / widest;
    bucket_sort(band.entries, [&](const Entry& entry) {
        return per_pixel > 0 ? entry.row + (entry.center.x - middle) * per_pixel : entry.row;
    });
}

// Each circle looks to its right and at the row below.
void CrowdContacts::search_within(const Band& band) {
    const std::vector<Entry>& entries = band.entries;
    std::size_t below = 0;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const Entry& entry = entries[at];
        try_run(entry, band, at + 1, entry.row);
        const double left = entry.center.x - 2 * band.largest_radius;
        while (below < entries.size() && entries[below].before(entry.row + 1, left)) ++below;
        try_run(entry, band, below, entry.row + 1);
    }
}

void CrowdContacts::search_larger(const Band& band, const Band& larger) {
    for (const Entry& entry : band.entries) {
        const double reach = entry.radius + larger.largest_radius;
        const double top = larger.row_at(entry.center.y - reach);
        const int rows = static_cast<int>(std::min(larger.row_at(entry.center.y + reach) - top, 2.0)) + 1;
        for (int nth = 0; nth < rows; ++nth) {
            const auto start = std::ranges::partition_point(larger.entries, [&](const Entry& other) {
                return other.before(top + nth, entry.center.x - reach);
            });
            try_run(entry, larger, static_cast<std::size_t>(start - larger.entries.begin()), top + nth);
        }
    }
}

inline void CrowdContacts::try_run(const Entry& entry, const Band& band, std::size_t start, double row) {
    const double right = entry.center.x + entry.radius + band.largest_radius;
    const std::size_t end = std::min(band.entries.size(), start + most_tried);
    if (contacts_.size() < found_ + most_tried) contacts_.resize(2 * found_ + most_tried);
    std::size_t found = found_;
    std::size_t at = start;
    for (; at < end; ++at) {
        const Entry& other = band.entries[at];
        if (other.row != row || other.center.x > right) break;
        const Vec2 apart = other.center - entry.center;
        const double reach = entry.radius + other.radius;
        // In a crowd, whether two touch is a coin toss, so this writes each pair and keeps some.
        contacts_[found] = {entry.circle, other.circle};
        found += dot(apart, apart) < reach * reach ? 1U : 0U;
    }
    found_ = found;
    if (at - start > most_tried / 2) piles_.push_back({entry.circle, 4 * band.largest_radius});
}

}  // namespace strata::detail
