#include "ui/tracks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strata::detail {

void Tracks::reset(double gap) {
    tracks_.clear();
    undo_.clear();
    gap_ = gap;
    outdate(0);
}

void Tracks::outdate(std::size_t track) {
    summed_ = std::min(summed_, track);
    fitted_ = std::min(fitted_, track);
}

void Tracks::add(std::size_t track, const Demand& demand) {
    undo_.push_back({track, track < tracks_.size() ? std::optional(tracks_[track].demand) : std::nullopt});
    if (track == tracks_.size()) tracks_.push_back({});
    Demand& all = tracks_[track].demand;
    all = {std::max(all.length, demand.length), all.grows || demand.grows, all.shrinks && demand.shrinks};
    outdate(track);
}

void Tracks::keep_demands(std::size_t count) {
    for (; undo_.size() > count; undo_.pop_back()) {
        const auto& [track, before] = undo_.back();
        if (before) {
            tracks_[track].demand = *before;
        } else {
            tracks_.pop_back();
        }
        outdate(track);
    }
}

Tracks::Sums Tracks::sums() {
    Sums sums = summed_ > 0 ? tracks_[summed_ - 1].sums : Sums{.length = tracks_.empty() ? 0 : -gap_};
    for (; summed_ < tracks_.size(); ++summed_) {
        const Demand& demand = tracks_[summed_].demand;
        sums.length += demand.length + gap_;
        sums.shrinking += demand.shrinks ? demand.length : 0;
        sums.growers += demand.grows ? 1 : 0;
        tracks_[summed_].sums = sums;
    }
    return sums;
}

double Tracks::total_length() {
    return sums().length;
}

// A lone track always shrinks.
Tracks::Sharing Tracks::sharing_of(double room, bool always_grow, double place) {
    const Sums all = sums();
    const double spare = room - all.length;
    const bool among_all = spare < 0 ? tracks_.size() == 1 : all.growers == 0 && always_grow;
    const double weights = spare < 0 ? (among_all ? tracks_[0].demand.length : all.shrinking)
                                     : (among_all ? static_cast<double>(tracks_.size()) : all.growers);
    if (spare == 0 || weights == 0) return {.first_start = std::max(spare, 0.0) * place};
    return {.spare = spare, .weights = weights, .among_all = among_all};
}

std::optional<std::size_t> Tracks::fit(double room, bool always_grow, double place) {
    const Sharing sharing = sharing_of(room, always_grow, place);
    if (std::exchange(sharing_, sharing) != sharing) fitted_ = 0;
    const auto share = [&](const Demand& demand) {
        const double weight = sharing.spare < 0 ? (sharing.among_all || demand.shrinks ? demand.length : 0)
                                                : (sharing.among_all || demand.grows ? 1 : 0);
        return sharing.weights == 0 ? 0 : sharing.spare * weight / sharing.weights;
    };
    std::optional<std::size_t> first_new;
    for (; fitted_ < tracks_.size(); ++fitted_) {
        Track& track = tracks_[fitted_];
        const double from = fitted_ > 0 ? tracks_[fitted_ - 1].next : sharing.first_start;
        const double to = from + std::max(track.demand.length + share(track.demand), 0.0);
        const double start = std::floor(from), length = std::floor(to + 1e-9) - start;
        if (!first_new && (start != track.start || length != track.length)) first_new = fitted_;
        track.start = start;
        track.length = length;
        track.next = to + gap_;
    }
    return first_new;
}

}  // namespace strata::detail
