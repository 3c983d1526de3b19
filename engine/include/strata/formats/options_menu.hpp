/// @file
/// Widgets for a player's options, which store themselves in the settings file.
#pragma once

#include <strata/formats/settings.hpp>
#include <strata/value_widgets.hpp>

#include <memory>

namespace strata {

/// Reads a settings file, applies it, and adds widgets that change it. The file is written soon after each
/// change, and when this is destroyed; a failure is logged. A replay changes nothing in it. With an empty
/// path, no file is used. Destroy this before the App.
class OptionsMenu {
public:
    /// Applies the window's state, the language and the bindings.
    OptionsMenu(Engine& engine, App& app, const std::filesystem::path& file);
    OptionsMenu(const OptionsMenu&) = delete;
    OptionsMenu& operator=(const OptionsMenu&) = delete;
    ~OptionsMenu();

    /// Adds toggles for fullscreen and vsync. The window's size is remembered in any case.
    void add_window(const WidgetParent& parent);
    /// Adds a KeyBinder. Throws `not_found` for an action that is not defined.
    Instance add_binding(const WidgetParent& parent, const Phrase& caption, std::string_view action);
    /// Adds a button that gives every action its default controls.
    Instance add_reset_bindings(const WidgetParent& parent, const Phrase& caption = tr("Reset controls"));
    /// Adds a Choice among the languages that are loaded, now or later.
    Instance add_language(const WidgetParent& parent, const Phrase& caption = tr("Language"));

    /// @name A game's own options
    /// Each is stored under `name` in Settings::game. The widget starts at the stored value, or else at the
    /// one that is given here. `apply` is called with that at once, and with each later one.
    /// @{

    /// Adds a Slider for a VolumeGroup.
    template <class Group>
    Instance add_volume(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                        const Group& group) {
        return add_slider(parent, caption, name, {.value = group.volume()},
                          [group](double volume) { group.set_volume(volume); });
    }
    /// Adds a Slider.
    Instance add_slider(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                        SliderDef slider, const std::function<void(double)>& apply);
    /// Adds a Toggle.
    Instance add_toggle(const WidgetParent& parent, const Phrase& caption, std::string_view name, bool on,
                        const std::function<void(bool)>& apply);
    /// Adds a Choice, whose index is stored.
    Instance add_choice(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                        std::vector<Phrase> options, int chosen, const std::function<void(int)>& apply);

    /// @}

    /// What the player has chosen.
    const Settings& settings() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace strata
