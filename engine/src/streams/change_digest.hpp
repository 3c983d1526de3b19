#pragma once

#include "saving/serializer.hpp"

namespace strata::detail {

// Digests all of a streamed instance that play can change, apart from its tiles. Clips, waves, particles and
// what repeats forever make no difference to it, and neither do sleep, a save, or new art.
class ChangeDigest {
public:
    explicit ChangeDigest(LayoutState& layout);

    // Nothing if the fields of one of its components throw.
    std::optional<std::uint64_t> of(Instance instance);

private:
    void add_body(Instance instance);
    void add_components(Instance instance);

    LayoutState& layout_;
    Digest digest_;
    Serializer serializer_;
    std::vector<const SaveRegistry::Component*> entries_;  // as far as the layout's pools have been met
};

}  // namespace strata::detail
