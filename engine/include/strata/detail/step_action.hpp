/// @file
/// How a sequence calls the hooks of any step. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/archive.hpp>
#include <strata/sequence.hpp>

namespace strata::detail {

/// See steps::custom.
class StepAction {
public:
    virtual ~StepAction() = default;

    virtual std::unique_ptr<StepAction> clone() const = 0;
    virtual void start(StepContext& step) = 0;
    virtual bool update(StepContext& step) = 0;
    virtual std::optional<double> time_left(StepContext& step) = 0;
    virtual void skip(StepContext& step) = 0;
    virtual void cancel(StepContext& step) = 0;
    virtual void set_paused(StepContext& step, bool paused) = 0;
    virtual void fields(Archive& archive) = 0;
};

template <class T> class StepActionOf final : public StepAction {
public:
    explicit StepActionOf(T value) : value_(std::move(value)) {
        static_assert(starts<T> || updates<T>,
                      "give this step `void start(StepContext&)` or `bool update(StepContext&)`");
        static_assert(skips<T> || !updates<T>, "a step that has `update` needs `void skip(StepContext&)`");
        static_assert(
            has_fields || (starts<T> == starts<const T> && updates<T> == updates<const T> &&
                           pauses<T> == pauses<const T>),
            "give this step `void fields(Archive&)`, or make its hooks const if they change nothing");
    }

    std::unique_ptr<StepAction> clone() const override { return std::make_unique<StepActionOf>(value_); }
    void start([[maybe_unused]] StepContext& step) override {
        if constexpr (starts<T>) value_.start(step);
    }
    bool update([[maybe_unused]] StepContext& step) override {
        if constexpr (updates<T>) {
            return value_.update(step);
        } else {
            return true;
        }
    }
    std::optional<double> time_left([[maybe_unused]] StepContext& step) override {
        if constexpr (requires { value_.time_left(step); }) {
            return value_.time_left(step);
        } else {
            return std::nullopt;
        }
    }
    void skip([[maybe_unused]] StepContext& step) override {
        if constexpr (skips<T>) value_.skip(step);
    }
    void cancel([[maybe_unused]] StepContext& step) override {
        if constexpr (requires { value_.cancel(step); }) value_.cancel(step);
    }
    void set_paused([[maybe_unused]] StepContext& step, [[maybe_unused]] bool paused) override {
        if constexpr (pauses<T>) value_.set_paused(step, paused);
    }
    void fields([[maybe_unused]] Archive& archive) override {
        if constexpr (has_fields) value_.fields(archive);
    }

private:
    template <class U> static constexpr bool starts = requires(U& it, StepContext& step) { it.start(step); };
    template <class U>
    static constexpr bool updates = requires(U& it, StepContext& step) { it.update(step); };
    template <class U> static constexpr bool skips = requires(U& it, StepContext& step) { it.skip(step); };
    template <class U>
    static constexpr bool pauses = requires(U& it, StepContext& step) { it.set_paused(step, true); };
    static constexpr bool has_fields = requires(T& it, Archive& archive) { it.fields(archive); };

    T value_;
};

/// `label` tells it from other steps in a save, and `roles` are those that the cast must have.
SequenceStep action_step(std::string_view label, std::vector<std::string> roles,
                         std::shared_ptr<const StepAction> action);

}  // namespace strata::detail
