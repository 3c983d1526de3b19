// The things that can be held, and so consumed, one by one.
#pragma once

#include "input/button_reading.hpp"

#include <strata/function_ref.hpp>

#include <map>

namespace strata::detail {

struct InputSource {
    // Saves hold these numbers. `on_screen` is an action that touch controls drive.
    enum class Kind : std::uint8_t { key, mouse, pad, finger, driven, on_screen };
    static constexpr int buttons_per_pad = 32;

    bool is_action() const { return kind >= Kind::driven; }
    // Nothing for an action.
    std::optional<Control> control() const;
    // Whether it is a control, or one of those that a control stands for.
    bool is(Control wanted) const;

    bool operator==(const InputSource&) const = default;

    Kind kind = Kind::key;
    std::int64_t number = 0;  // a button's code, counted on through the pads; a finger's id; a name's number
};

// Finds and changes the sources in a snapshot.
class InputSources {
public:
    // Driven actions past those that `fed` has are `on_screen`.
    explicit InputSources(const InputSnapshot& fed) : fed_(fed) {}

    // Actions go by numbers, so that lists of sources allocate nothing.
    std::int64_t number_of(std::string_view action);
    const std::string& name_of(InputSource action) const {
        return *names_[static_cast<std::size_t>(action.number)];
    }

    // Those that are down, have just come up, or are pushed at all.
    void each_active(const InputSnapshot& snapshot, FunctionRef<void(InputSource)> fn);
    ButtonReading reading(const InputSnapshot& snapshot, InputSource source) const;
    // How far a stick, a trigger or an action is pushed.
    double travel(const InputSnapshot& snapshot, InputSource source) const;

    // Leaves no trace of it.
    void erase(InputSnapshot& snapshot, InputSource source) const;
    // `position` is for a finger that the snapshot does not list.
    void mark_released(InputSnapshot& snapshot, InputSource source, Vec2 position) const;

private:
    bool is_at(const InputSnapshot& snapshot, std::size_t place, InputSource source) const;

    const InputSnapshot& fed_;
    std::map<std::string, std::int64_t, std::less<>> numbers_;
    std::vector<const std::string*> names_;
};

}  // namespace strata::detail
