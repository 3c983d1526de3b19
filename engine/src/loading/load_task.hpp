// One file of a Loading, as its loader sees it.
#pragma once

#include "base/background.hpp"

#include <strata/loading.hpp>

namespace strata::detail {

// Its destructor must not use the engine, which may be ending.
class LoadTask {
public:
    virtual ~LoadTask() = default;

    // Whether `advance` can begin without waiting.
    virtual bool is_read() const = 0;
    // Gives up the work in the background. Only `take_back` may follow.
    virtual void stop_reading() = 0;
    // Lowers the budget by its work, counted in instances. It returns nothing until it is done.
    virtual std::any advance(std::size_t& budget) = 0;
    // Of what `advance` has to do.
    virtual double share_done() const { return 0; }
    // Removes what it has added to the game, after an error or because nobody wants it.
    virtual void take_back() {}
};

// What a tick may do for a Loading: some milliseconds' worth.
inline constexpr std::size_t load_work_per_tick = 2048;

// For a file that is taken in at once. `Reading` is a Pending or the like, and `take(reading)` gives the
// value.
template <class Reading, class Take> class OneStepTask final : public LoadTask {
public:
    OneStepTask(Reading reading, std::size_t work, Take take)
        : reading_(std::move(reading)), work_(work), take_(std::move(take)) {}

    bool is_read() const override { return reading_.value().is_ready(); }
    void stop_reading() override { reading_.reset(); }
    std::any advance(std::size_t& budget) override {
        budget -= std::min(budget, work_);
        return take_(reading_.value());
    }

private:
    std::optional<Reading> reading_;
    std::size_t work_;
    Take take_;
};

struct LoadAccess {
    // Throws `stale_handle` once that is gone.
    static Engine& engine_of(const Loading& loading);

    template <class T> static Loaded<T> add(const Loading& loading, std::unique_ptr<LoadTask> task) {
        Loaded<T> loaded;
        enqueue(loading, std::move(task), loaded.outcome_);
        return loaded;
    }
    template <class Reading, class Take>
    static auto add(const Loading& loading, Reading reading, std::size_t work, Take take) {
        return add<std::invoke_result_t<Take&, Reading&>>(
            loading, std::make_unique<OneStepTask<Reading, Take>>(std::move(reading), work, std::move(take)));
    }

private:
    static void enqueue(const Loading& loading, std::unique_ptr<LoadTask> task,
                        std::shared_ptr<LoadOutcome> outcome);
};

// Of handing the engine a picture or a sound that has been decoded.
inline constexpr std::size_t work_of_handing_over = 32;

}  // namespace strata::detail
