#pragma once

#include <strata/input.hpp>
#include <strata/layout.hpp>
#include <strata/touch_controls.hpp>

namespace strata::detail {

// Gives fingers to a layout's touch controls, and drives their actions.
class TouchSystem {
public:
    // How far a stick's knob goes, and how large it is, in shares of the stick's radius.
    static constexpr double knob_travel = 0.58;
    static constexpr double knob_radius = 1 - knob_travel;

    explicit TouchSystem(Layout layout);

    // Whether the player has a touch screen, as far as anyone can tell.
    bool has_seen_finger() const;
    void fields(Archive& archive);

private:
    // An action that is driven in this tick, or was in the last.
    struct Pull {
        void fields(Archive& archive);

        std::string action;
        bool down = false;
        double value = 0;
        bool tapped = false;
    };

    void step();
    void check_names() const;
    void give(const Touch& finger) const;
    void step_stick(Instance instance, TouchStick& stick, std::span<const Touch> fingers);
    void step_button(Instance instance, TouchButton& button, std::span<const Touch> fingers);
    const Touch* follow(Instance control, std::int64_t id, std::span<const Touch> fingers) const;
    void pull(std::string_view name, std::string_view part, double value, bool tapped = false);
    void drive_actions();

    Layout layout_;
    Input input_;
    std::vector<Pull> pulls_;
    std::string name_;  // kept for its memory
    bool has_new_controls_ = false;
    bool has_fingers_ = true;   // whether a control may hold one
    bool was_touched_ = false;  // in the game that was saved
};

}  // namespace strata::detail
