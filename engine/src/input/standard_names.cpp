// What players call the controls.
#include "input/controls.hpp"

namespace strata::detail {
namespace {

// Those that are not simply the words of their identifiers.
// clang-format off
constexpr std::pair<Control, std::string_view> irregular_names[] = {
    {Key::minus, "-"}, {Key::equals, "="}, {Key::left_bracket, "["}, {Key::right_bracket, "]"},
    {Key::backslash, "\\"}, {Key::iso_hash, "#"}, {Key::semicolon, ";"}, {Key::apostrophe, "'"},
    {Key::grave, "`"}, {Key::comma, ","}, {Key::period, "."}, {Key::slash, "/"}, {Key::iso_backslash, "<"},
    {Key::del, "Delete"}, {Key::keypad_divide, "Keypad /"}, {Key::keypad_multiply, "Keypad *"},
    {Key::keypad_minus, "Keypad -"}, {Key::keypad_plus, "Keypad +"}, {Key::keypad_period, "Keypad ."},
    {Key::keypad_equals, "Keypad ="},
    {MouseButton::left, "Left Click"}, {MouseButton::middle, "Middle Click"},
    {MouseButton::right, "Right Click"}, {MouseButton::back, "Mouse Back"},
    {MouseButton::forward, "Mouse Forward"},
    {PadButton::south, "Pad A"}, {PadButton::east, "Pad B"}, {PadButton::west, "Pad X"},
    {PadButton::north, "Pad Y"}, {PadButton::dpad_up, "D-pad Up"}, {PadButton::dpad_down, "D-pad Down"},
    {PadButton::dpad_left, "D-pad Left"}, {PadButton::dpad_right, "D-pad Right"},
    {Control::any_touch(), "Touch"},
};
// clang-format on

}  // namespace

std::string standard_name(Control control) {
    for (const auto& [irregular, name] : irregular_names) {
        if (irregular == control.on_pad(any_pad)) return std::string(name);
    }
    std::string name = to_string(control);
    name.erase(0, name.find(':') + 1);
    if (name.starts_with("digit_")) return name.substr(name.size() - 1);
    bool starts_word = true;
    for (char& letter : name) {
        if (starts_word && letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
        starts_word = letter == '_';
        if (starts_word) letter = ' ';
    }
    return name;
}

}  // namespace strata::detail
