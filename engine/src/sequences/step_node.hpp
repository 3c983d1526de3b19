// A definition: a tree of steps that never changes, and that all its runs share.
#pragma once

#include "base/check.hpp"

#include <strata/sequence_steps.hpp>

namespace strata::detail {

using RoleMap = std::map<std::string, std::string, std::less<>>;

enum class StepKind : std::uint8_t { action, in_order, together, first_of, repeat, branch, call };

struct StepNode {
    static const StepNode& of(const SequenceStep& step) { return *step.node_; }
    // Works out the outlines.
    static SequenceStep make(StepNode node);

    const StepNode& child(std::size_t index) const { return of(children[index]); }
    bool is_endless() const { return kind == StepKind::repeat && times == forever; }
    // A digest of what a run relies on once it has got to a child: this step, and the children before.
    std::uint64_t outline_at(std::size_t index) const {
        return outlines[kind == StepKind::in_order ? index : 0];
    }

    StepKind kind = StepKind::action;
    std::string label{};  // for a call, the name
    // Those that it names itself. Steps in order take the input from theirs.
    std::vector<std::string> roles{};
    std::vector<SequenceStep> children{};
    std::shared_ptr<const StepAction> action{};
    int times = 1;
    StepFunction<bool> condition{};
    RoleMap role_map{};
    std::vector<std::uint64_t> outlines{};  // before each child, and after the last
};

// Throws `invalid_argument` if it is empty.
std::string checked_name(std::string_view name, std::string_view what);

template <class Function> Function checked_function(Function fn) {
    if (!fn) fail(ErrorCode::invalid_argument, "the function is null");
    return fn;
}

template <class Action>
SequenceStep builtin_step(const std::string& label, std::vector<std::string> roles, Action action) {
    return action_step("strata." + label, std::move(roles),
                       std::make_shared<StepActionOf<Action>>(std::move(action)));
}

// An engine's definitions.
class SequenceLibrary : TransientState {
public:
    void define(std::string_view name, SequenceStep root);
    // Throws `not_found`.
    const StepNode& root(std::string_view name) const;
    // Throws `not_found` for a call that leads nowhere and for a role that the cast lacks.
    void check(std::string_view name, const Cast& cast) const;

private:
    std::map<std::string, SequenceStep, std::less<>> roots_;
};

}  // namespace strata::detail
