// The latest of a stream of changed ids, for any number of readers that the writer knows nothing about.
#pragma once

#include <array>
#include <cstdint>

namespace strata::detail {

class ChangeLog {
public:
    // Returns a number that no other change has, and that is never 0.
    std::uint64_t add(std::uint32_t id) {
        ids_[count_ % ids_.size()] = id;
        return ++count_;
    }

    // Visits the ids that were added since `cursor`, which starts at 0, and brings it up to date. A reader
    // that has fallen too far behind is given every id below `id_count` instead.
    template <class Visit> void read(std::uint64_t& cursor, std::uint32_t id_count, Visit&& visit) const {
        if (count_ - cursor > ids_.size()) {
            for (std::uint32_t id = 0; id < id_count; ++id) visit(id);
        } else {
            for (std::uint64_t at = cursor; at < count_; ++at) visit(ids_[at % ids_.size()]);
        }
        cursor = count_;
    }

private:
    std::array<std::uint32_t, 1024> ids_{};
    std::uint64_t count_ = 0;
};

}  // namespace strata::detail
