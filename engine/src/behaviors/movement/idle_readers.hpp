#pragma once

#include <strata/instance.hpp>

#include <algorithm>
#include <vector>

namespace strata::detail {

// Resting instances, in a list for each thing that they read, such as a set of actions. A key then wakes only
// those who would answer it.
template <class Actions> class IdleReaders {
public:
    void add(Instance body, const Actions& actions) {
        auto list = std::ranges::find(lists_, actions, &List::actions);
        if (list == lists_.end()) list = lists_.insert(list, List{actions});
        list->bodies.push_back(body);
        if (list->bodies.size() > 2 * list->pruned_size) prune(*list);
    }

    // Wakes those for whose actions `is_quiet(actions)` is false.
    template <class IsQuiet> void wake_unless(const IsQuiet& is_quiet) {
        std::erase_if(lists_, [&](const List& list) {
            if (is_quiet(list.actions)) return false;
            for (const Instance body : list.bodies) {
                if (body) body.wake_components();
            }
            return true;
        });
    }

private:
    struct List {
        Actions actions;
        std::vector<Instance> bodies{};
        std::size_t pruned_size = 0;
    };

    // One that something else has woken is listed again when it next rests.
    static void prune(List& list) {
        std::erase_if(list.bodies, [](Instance body) { return !body; });
        std::ranges::sort(list.bodies);
        list.bodies.erase(std::ranges::unique(list.bodies).begin(), list.bodies.end());
        list.pruned_size = list.bodies.size();
    }

    std::vector<List> lists_;
};

}  // namespace strata::detail
