// Definitions, and the steps that combine others.
#include "sequences/step_node.hpp"

#include <set>

namespace strata {
namespace detail {
namespace {

// FNV-1a. Saves hold these, so unlike a state hash it can never change.
std::uint64_t with_text(std::uint64_t outline, std::string_view text) {
    for (const char letter : text) outline = (outline ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return outline * 0x100000001b3;
}

struct CastCheck {
    using HasRole = FunctionRef<bool(const std::string&)>;

    void visit(const StepNode& node, std::string_view name, HasRole has_role) {
        for (const std::string& role : node.roles) {
            if (has_role(role)) continue;
            fail(ErrorCode::not_found, "the sequence " + in_quotes(name) + " has the role " +
                                           in_quotes(role) + ", which is not in the cast");
        }
        for (const SequenceStep& child : node.children) visit(StepNode::of(child), name, has_role);
        if (node.kind != StepKind::call || !calls.insert(&node).second) return;
        visit(library.root(node.label), node.label, [&](const std::string& role) {
            const auto mapped = node.role_map.find(role);
            return mapped != node.role_map.end() || has_role(role);
        });
    }

    const SequenceLibrary& library;
    std::set<const StepNode*> calls{};
};

}  // namespace

SequenceStep StepNode::make(StepNode node) {
    std::uint64_t outline = with_text(0xcbf29ce484222325, std::to_string(static_cast<int>(node.kind)));
    outline = with_text(outline, node.label);
    for (const std::string& role : node.roles) outline = with_text(outline, role);
    if (node.kind != StepKind::in_order) outline = with_text(outline, std::to_string(node.children.size()));
    node.outlines = {outline};
    for (const SequenceStep& child : node.children)
        node.outlines.push_back(with_text(node.outlines.back(), std::to_string(of(child).outlines.back())));
    return SequenceStep(std::make_shared<StepNode>(std::move(node)));
}

std::string checked_name(std::string_view name, std::string_view what) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "the name of " + std::string(what) + " is empty");
    return std::string(name);
}

SequenceStep action_step(std::string_view label, std::vector<std::string> roles,
                         std::shared_ptr<const StepAction> action) {
    return StepNode::make(
        {.label = checked_name(label, "a step"), .roles = std::move(roles), .action = std::move(action)});
}

void SequenceLibrary::define(std::string_view name, SequenceStep root) {
    if (!roots_.emplace(checked_name(name, "a sequence"), std::move(root)).second)
        fail(ErrorCode::invalid_argument, "the sequence " + in_quotes(name) + " is already defined");
}

const StepNode& SequenceLibrary::root(std::string_view name) const {
    const auto found = roots_.find(name);
    if (found == roots_.end())
        fail(ErrorCode::not_found, "the sequence " + in_quotes(name) + " is not defined");
    return StepNode::of(found->second);
}

void SequenceLibrary::check(std::string_view name, const Cast& cast) const {
    CastCheck{*this}.visit(root(name), name, [&](const std::string& role) { return cast.contains(role); });
}

}  // namespace detail

using namespace detail;

SequenceStep steps::in_order(std::vector<SequenceStep> steps) {
    return StepNode::make({.kind = StepKind::in_order, .children = std::move(steps)});
}

SequenceStep steps::together(std::vector<SequenceStep> steps) {
    return StepNode::make({.kind = StepKind::together, .children = std::move(steps)});
}

SequenceStep steps::first_of(std::vector<SequenceStep> steps) {
    return StepNode::make({.kind = StepKind::first_of, .children = std::move(steps)});
}

SequenceStep steps::repeat(int times, std::vector<SequenceStep> steps) {
    const ApiCall call;
    if (times < 0 && times != forever) reject("the number of times", "zero or more, or `forever`", times);
    return StepNode::make(
        {.kind = StepKind::repeat, .children = {in_order(std::move(steps))}, .times = times});
}

SequenceStep steps::when(StepFunction<bool> condition, std::vector<SequenceStep> steps,
                         std::vector<SequenceStep> otherwise) {
    const ApiCall call;
    checked_function(condition);
    std::vector<SequenceStep> both{in_order(std::move(steps)), in_order(std::move(otherwise))};
    return StepNode::make(
        {.kind = StepKind::branch, .children = std::move(both), .condition = std::move(condition)});
}

SequenceStep steps::call(std::string_view name, RoleMap roles) {
    const ApiCall call;
    StepNode node{.kind = StepKind::call, .label = checked_name(name, "a sequence")};
    for (const auto& [theirs, ours] : roles) node.roles.push_back(checked_name(ours, "a role"));
    node.role_map = std::move(roles);
    return StepNode::make(std::move(node));
}

SequenceStep steps::without_input(std::string_view role, std::vector<SequenceStep> steps) {
    const ApiCall call;
    StepNode node{.kind = StepKind::in_order, .children = std::move(steps)};
    node.roles.push_back(checked_name(role, "a role"));
    return StepNode::make(std::move(node));
}

}  // namespace strata
