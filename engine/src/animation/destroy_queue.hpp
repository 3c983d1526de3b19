// The instances whose timer, tween or clip has ended with `then_destroy`. They wait here while its callbacks
// run, which is until the next tick if one throws.
#pragma once

#include "base/fail.hpp"

#include <strata/archive.hpp>
#include <strata/instance.hpp>

#include <iterator>

namespace strata::detail {

class DestroyQueue {
public:
    void add(Instance owner) { owners_.push_back(owner); }
    void destroy_all() {
        for (const Instance owner : owners_) {
            if (owner) owner.destroy();
        }
        owners_.clear();
    }

    // Leaves no trace while there are none.
    void fields(Archive& archive) {
        std::vector<Instance> living;
        std::ranges::copy_if(owners_, std::back_inserter(living), &Instance::alive);
        archive("destroying", living, {});
        if (archive.loading()) owners_ = std::move(living);
    }

private:
    std::vector<Instance> owners_;
};

// Throws `invalid_argument` unless a run has an instance to destroy and an end to do it at.
inline void check_can_destroy(std::string_view noun, Instance owner, bool endless) {
    if (owner == Instance())
        fail(ErrorCode::invalid_argument, "a layout's " + std::string(noun) + " has no instance to destroy");
    if (endless) {
        fail(ErrorCode::invalid_argument,
             "the " + std::string(noun) + " repeats forever, so it would never destroy its instance");
    }
}

}  // namespace strata::detail
