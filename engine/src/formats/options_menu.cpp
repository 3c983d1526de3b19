#include "base/fail.hpp"
#include "base/log.hpp"
#include "replay/game_files.hpp"

#include <strata/engine.hpp>
#include <strata/formats/options_menu.hpp>
#include <strata/input.hpp>
#include <strata/translation.hpp>

namespace strata {

using namespace detail;

struct OptionsMenu::State {
    State(Engine& game, App& window, const std::filesystem::path& path)
        : engine(game), app(window), file(path), settings(path.empty() ? Settings() : load_settings(path)) {
        settings.apply(app);
        settings.apply(engine.input());
        settings.apply(engine);
        last_window = window_state();
        subscriptions.push_back(engine.on_tick_end([this] { end_tick(); }));
    }

    std::tuple<glm::ivec2, bool, bool> window_state() const {
        return {app.window_size(), app.fullscreen(), app.vsync()};
    }

    // A slider that is dragged changes in every tick, so the file waits until it rests.
    void change(FunctionRef<void()> edit) {
        constexpr int ticks_of_rest = 15;
        if (in_replayed_tick(engine)) return;
        edit();
        ticks_until_saving = ticks_of_rest;
    }

    // The player or the game may also change the window by other means.
    void follow_window() {
        if (std::exchange(last_window, window_state()) == window_state()) return;
        change([this] { settings.capture(app); });
        std::erase_if(window_toggles, [](const auto& toggles) { return !toggles.first || !toggles.second; });
        for (const auto& [fullscreen, vsync] : window_toggles) {
            fullscreen.get<Toggle>().set_value(app.fullscreen());
            vsync.get<Toggle>().set_value(app.vsync());
        }
    }

    void end_tick() {
        follow_window();
        if (ticks_until_saving > 0 && !in_replayed_tick(engine) && --ticks_until_saving == 0) save();
    }

    void save() const {
        if (file.empty()) return;
        try {
            save_settings(settings, file);
        } catch (const Error& error) {
            log_warning("the options are not saved: " + cause_of(error));
        }
    }

    template <class Value, class Stored = Value>
    Instance store(Instance widget, std::string_view name, Value first,
                   const std::function<void(Value)>& apply) {
        subscriptions.push_back(on_changed(widget, [this, key = std::string(name), apply](Value value) {
            change([&] { settings.game.set(key, Stored{value}); });
            if (apply) apply(value);
        }));
        if (apply) apply(first);
        return widget;
    }

    Engine& engine;
    App& app;
    std::filesystem::path file;
    Settings settings;
    std::tuple<glm::ivec2, bool, bool> last_window;
    std::vector<std::pair<Instance, Instance>> window_toggles;
    std::vector<Subscription> subscriptions;
    int ticks_until_saving = 0;
};

OptionsMenu::OptionsMenu(Engine& engine, App& app, const std::filesystem::path& file) {
    const ApiCall call;
    state_ = std::make_unique<State>(engine, app, file);
}

// NOLINTNEXTLINE(bugprone-exception-escape): saving logs its own errors
OptionsMenu::~OptionsMenu() {
    for (const Subscription& subscription : state_->subscriptions) subscription.cancel();
    state_->follow_window();
    if (state_->ticks_until_saving > 0) state_->save();
}

const Settings& OptionsMenu::settings() const {
    return state_->settings;
}

void OptionsMenu::add_window(const WidgetParent& parent) {
    const ApiCall call;
    App& app = state_->app;
    const Instance fullscreen = strata::add_toggle(parent, tr("Fullscreen"), app.fullscreen());
    const Instance vsync = strata::add_toggle(parent, tr("Vertical sync"), app.vsync());
    state_->subscriptions.push_back(on_changed(fullscreen, [&app](bool on) { app.set_fullscreen(on); }));
    state_->subscriptions.push_back(on_changed(vsync, [&app](bool on) { app.set_vsync(on); }));
    state_->window_toggles.emplace_back(fullscreen, vsync);
}

Instance OptionsMenu::add_binding(const WidgetParent& parent, const Phrase& caption,
                                  std::string_view action) {
    const ApiCall call;
    State& state = *state_;
    const Instance binder = add_key_binder(parent, caption, action);
    // It may have been defined after the file was read.
    const auto stored = state.settings.bindings.find(action);
    if (stored != state.settings.bindings.end() && !in_replayed_tick(state.engine))
        state.engine.input().set_bindings(action, stored->second);
    state.subscriptions.push_back(on_changed(binder, [&state](const WidgetValue&) {
        state.change([&] { state.settings.capture(state.engine.input()); });
    }));
    return binder;
}

Instance OptionsMenu::add_reset_bindings(const WidgetParent& parent, const Phrase& caption) {
    const ApiCall call;
    State& state = *state_;
    const Instance button = add_button(parent, caption);
    state.subscriptions.push_back(on_pressed(button, [&state] {
        const Input input = state.engine.input();
        for (const std::string& action : input.actions())
            input.set_bindings(action, input.default_bindings(action));
        state.change([&] { state.settings.capture(input); });
    }));
    return button;
}

Instance OptionsMenu::add_language(const WidgetParent& parent, const Phrase& caption) {
    const ApiCall call;
    State& state = *state_;
    const std::vector<std::string> codes = languages(state.engine);
    std::vector<Phrase> names;
    names.reserve(codes.size());
    for (const std::string& code : codes) names.emplace_back(language_name(code));
    const auto chosen = static_cast<int>(std::ranges::find(codes, language(state.engine)) - codes.begin());
    const Instance choice = strata::add_choice(parent, caption, names, chosen);
    state.subscriptions.push_back(on_changed(choice, [&state, codes](std::size_t index) {
        set_language(state.engine, codes.at(index));
        state.change([&] { state.settings.capture(state.engine); });
    }));
    return choice;
}

Instance OptionsMenu::add_slider(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                                 SliderDef slider, const std::function<void(double)>& apply) {
    const ApiCall call;
    slider.value = state_->settings.game.get(name, slider.value);
    const Instance widget = strata::add_slider(parent, caption, slider);
    return state_->store(widget, name, widget.get<const Slider>().value(), apply);
}

Instance OptionsMenu::add_toggle(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                                 bool on, const std::function<void(bool)>& apply) {
    const ApiCall call;
    on = state_->settings.game.get(name, on);
    return state_->store(strata::add_toggle(parent, caption, on), name, on, apply);
}

Instance OptionsMenu::add_choice(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                                 std::vector<Phrase> options, int chosen,
                                 const std::function<void(int)>& apply) {
    const ApiCall call;
    // An earlier version of the game may have had more.
    if (const int stored = state_->settings.game.get(name, chosen);
        stored >= 0 && stored < std::ssize(options))
        chosen = stored;
    return state_->store<int, std::int64_t>(strata::add_choice(parent, caption, std::move(options), chosen),
                                            name, chosen, apply);
}

}  // namespace strata
