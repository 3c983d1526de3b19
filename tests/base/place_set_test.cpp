#include "support/checks.hpp"
#include "support/dice.hpp"

#include <strata/detail/place_set.hpp>

#include <set>

TEST_CASE("a set of places agrees with std::set, at every level of its summaries") {
    using strata::detail::PlaceSet;
    for (const std::size_t range : {70U, 5000U, 600'000U}) {
        strata::test::Dice dice(range);
        PlaceSet places;
        std::set<std::size_t> model;
        int wrong = 0;
        for (int step = 0; step < 2000; ++step) {
            const std::size_t place = dice.below(range);
            const auto after = model.lower_bound(place);
            wrong += places.next(place) != (after == model.end() ? PlaceSet::end : *after);
            if (step == 1000) {
                places.fill(place % 4200);
                for (std::size_t each = 0; each < place % 4200; ++each) model.insert(each);
            } else if (after != model.end() && dice.one_in(2)) {
                places.erase(*after);
                model.erase(after);
            } else {
                places.insert(place);
                model.insert(place);
            }
        }
        CHECK(wrong == 0);
        std::vector<std::size_t> drained;
        places.drain([&](std::size_t place) { drained.push_back(place); });
        CHECK(std::ranges::equal(drained, model));
        CHECK(places.next(0) == PlaceSet::end);
    }
}
