#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace strata::detail {

// The columns or the rows of a table. Each child in turn makes a demand on one. The latest demands can be
// taken back, and sums and places are worked out again only from the first track that has changed.
class Tracks {
public:
    struct Demand {
        double length = 0;
        bool grows = false, shrinks = true;
    };

    void reset(double gap);
    // The track exists, or is the next.
    void add(std::size_t track, const Demand& demand);
    std::size_t demand_count() const { return undo_.size(); }
    void keep_demands(std::size_t count);

    // With the gaps between them.
    double total_length();
    // Shares out what there is to spare, or takes what is lacking, and lays them end to end on whole pixels.
    // Returns the first whose start or length is new.
    std::optional<std::size_t> fit(double room, bool always_grow, double place);
    double start(std::size_t track) const { return tracks_[track].start; }
    double length(std::size_t track) const { return tracks_[track].length; }

private:
    // Over a track and those before it.
    struct Sums {
        double length = 0, shrinking = 0, growers = 0;
    };
    struct Track {
        Demand demand{};
        Sums sums{};
        double start = 0, length = -1;
        double next = 0;  // where the one after it starts, before rounding
    };
    struct Undo {
        std::size_t track;
        std::optional<Demand> before;
    };
    // All that a track's place depends on, but for the tracks up to it.
    struct Sharing {
        double first_start = 0, spare = 0, weights = 0;
        bool among_all = false;

        bool operator==(const Sharing&) const = default;
    };

    void outdate(std::size_t track);
    Sums sums();
    Sharing sharing_of(double room, bool always_grow, double place);

    std::vector<Track> tracks_;
    std::vector<Undo> undo_;
    double gap_ = 0;
    std::size_t summed_ = 0, fitted_ = 0;  // how many tracks are up to date
    Sharing sharing_;
};

}  // namespace strata::detail
