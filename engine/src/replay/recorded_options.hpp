// A player's options as a replay sees them. The same keys give another value if a slider starts elsewhere.
#pragma once

#include <strata/detail/recording_data.hpp>
#include <strata/detail/state_bag.hpp>

namespace strata::detail {

class OptionKeeper {
public:
    OptionKeeper() = default;
    OptionKeeper(const OptionKeeper&) = delete;
    OptionKeeper& operator=(const OptionKeeper&) = delete;
    virtual ~OptionKeeper() = default;

    // Adds those that the player has chosen.
    virtual void list(RecordingData::Options& options) const = 0;
    // `RecordedOptions::replayed` has come or gone.
    virtual void show_options() = 0;
};

// One of the engine's states.
struct RecordedOptions : TransientState {
    std::optional<RecordingData::Options> list() const {
        if (keepers.empty()) return std::nullopt;
        RecordingData::Options options;
        for (const OptionKeeper* keeper : keepers) keeper->list(options);
        return replayed.value_or(options);
    }

    void replay(std::optional<RecordingData::Options> options) {
        if (!replayed && !options) return;
        replayed = std::move(options);
        for (OptionKeeper* keeper : keepers) keeper->show_options();
    }

    std::vector<OptionKeeper*> keepers;
    std::optional<RecordingData::Options> replayed;  // these stand in for the player's
};

}  // namespace strata::detail
