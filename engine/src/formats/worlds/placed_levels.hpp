#pragma once

#include <strata/formats/level.hpp>

namespace strata::detail {

// A state of the layout: the levels that load_level_into has placed in it, oldest first.
struct PlacedLevels {
    struct Record {
        Level level{};
        std::vector<Instance> instances{};  // all that placing it has spawned

        // Leaves out what is gone.
        void tidy();
        void fields(Archive& archive);
    };

    std::vector<Record> records;
    std::uint64_t last_placement = 0;

    void fields(Archive& archive);
};

}  // namespace strata::detail
