#pragma once

#include <strata/input_def.hpp>

#include <deque>
#include <map>
#include <unordered_map>

namespace strata::detail {

// An action, an axis or a vector.
struct ActionEntry {
    enum class Kind { action, axis, vector };

    std::string name;
    Kind kind;
    double dead_zone;
    std::vector<Control> controls{};          // of an action
    std::vector<Control> default_controls{};  // those that it was defined with
    bool rebound = false;                     // whether its controls have been set since
    ActionEntry* first = nullptr;             // an axis's negative action, or a vector's x axis
    ActionEntry* second = nullptr;            // an axis's positive action, or a vector's y axis

    // Its controls, with one in place of those of the same device. See Input::rebind.
    std::vector<Control> controls_with(Control control) const;

    // These check their arguments.
    void set_controls(const std::vector<Control>& wanted);
    void set_dead_zone(double wanted);
};

// A game's names for its controls. A definition that is refused adds nothing.
class ActionMap {
public:
    using Choices = std::map<std::string, std::vector<Control>, std::less<>>;

    ActionMap() = default;
    ActionMap(const ActionMap&) = delete;
    ActionMap& operator=(const ActionMap&) = delete;

    void define_action(std::string_view name, const std::vector<Control>& controls);
    void define_axis(std::string_view name, const AxisDef& def);
    void define_vector(std::string_view name, const VectorDef& def);

    // The player's controls for actions that may not be defined yet. `take_choices` binds those that are.
    void set_choices(Choices choices) { choices_ = std::move(choices); }
    bool has_choices() const { return !choices_.empty(); }
    void take_choices();

    // Null if there is none.
    ActionEntry* find(std::string_view name) const;
    bool has(std::string_view name, ActionEntry::Kind kind) const;
    // These throw `not_found`.
    ActionEntry& get(std::string_view name) const;
    ActionEntry& get(std::string_view name, ActionEntry::Kind kind) const;

    const std::deque<ActionEntry>& all() const { return all_; }
    std::vector<std::string> action_names() const;

private:
    // Adds all of them or none.
    void add(std::vector<ActionEntry> batch);
    void link(std::string_view whole, std::string_view first, std::string_view second);

    std::deque<ActionEntry> all_;  // never moves what it holds
    std::unordered_map<std::string_view, ActionEntry*> by_name_;
    Choices choices_;
};

}  // namespace strata::detail
