#include "base/fail.hpp"
#include "base/log.hpp"
#include "replay/game_files.hpp"
#include "replay/recorded_options.hpp"

#include <strata/engine.hpp>
#include <strata/formats/options_menu.hpp>
#include <strata/input.hpp>
#include <strata/translation.hpp>

namespace strata {

using namespace detail;

struct OptionsMenu::State : OptionKeeper {
    // One of the game's own. `show` gives its widget and the game a value.
    struct Option {
        std::string name;
        double usual = 0;
        double chosen = 0;  // by the player
        std::function<void(double)> show;
    };

    State(Engine& game, App& window, const std::filesystem::path& path)
        : engine(game), app(window), file(path), settings(path.empty() ? Settings() : load_settings(path)) {
        settings.apply(app);
        settings.apply(engine.input());
        settings.apply(engine);
        last_window = window_state();
        subscriptions.push_back(engine.on_tick_end([this] { end_tick(); }));
        recorded.keepers.push_back(this);
    }

    // Those without a widget count too, since a game may build its options screen only when that is opened.
    void list(RecordingData::Options& all) const override {
        for (const auto& [name, value] : settings.game.entries()) {
            if (value.is<bool>()) all[name] = value.as<bool>() ? 1 : 0;
            if (value.is<double>() || value.is<std::int64_t>()) all[name] = value.as<double>();
        }
        for (const Option& option : options) all[option.name] = option.chosen;
    }

    double current(const Option& option) const {
        if (!recorded.replayed) return option.chosen;
        const auto found = recorded.replayed->find(option.name);
        return found != recorded.replayed->end() ? found->second : option.usual;
    }

    void show_options() override {
        // A copy, since the game's function may add another.
        for (const Option& option : std::vector(options)) option.show(current(option));
        show_window();
        show_language();
    }

    void show_language() {
        std::erase_if(language_choices, [](Instance each) { return !each; });
        language_codes = languages(engine);
        std::vector<Phrase> names;
        names.reserve(language_codes.size());
        for (const std::string& code : language_codes) names.emplace_back(language_name(code));
        const auto own = std::ranges::find(language_codes, language(engine));
        for (const Instance each : language_choices) {
            Choice& choice = each.get<Choice>();
            if (choice.options() != names) choice.set_options(names);
            if (own != language_codes.end()) choice.set_value(static_cast<int>(own - language_codes.begin()));
        }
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
        show_window();
    }

    void show_window() {
        std::erase_if(window_toggles, [](const auto& toggles) { return !toggles.first || !toggles.second; });
        for (const auto& [fullscreen, vsync] : window_toggles) {
            fullscreen.get<Toggle>().set_value(app.fullscreen());
            vsync.get<Toggle>().set_value(app.vsync());
        }
    }

    void end_tick() {
        if (const std::uint64_t now = language_revision(engine); std::exchange(language_seen, now) != now)
            show_language();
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

    // `set` gives the widget the nearest value that it can have, and returns that.
    template <class Value, class Stored = Value>
    Instance store(Instance widget, std::string_view name, Value usual,
                   const std::function<Value(double)>& set, const std::function<void(Value)>& apply) {
        const auto show = [set, apply](double value) {
            const Value taken = set(value);
            if (apply) apply(taken);
        };
        subscriptions.push_back(on_changed(widget, [this, key = std::string(name), apply](Value value) {
            if (recorded.replayed) (*recorded.replayed)[key] = static_cast<double>(value);
            change([&] {
                settings.game.set(key, Stored{value});
                for (Option& option : options) {
                    if (option.name == key) option.chosen = static_cast<double>(value);
                }
            });
            if (apply) apply(value);
        }));
        std::erase_if(options, [&](const Option& option) { return option.name == name; });
        options.push_back({std::string(name), static_cast<double>(usual),
                           static_cast<double>(settings.game.get(name, usual)), show});
        show(current(options.back()));
        return widget;
    }

    Engine& engine;
    App& app;
    std::filesystem::path file;
    Settings settings;
    std::tuple<glm::ivec2, bool, bool> last_window;
    std::vector<std::pair<Instance, Instance>> window_toggles;
    std::vector<Instance> language_choices;
    std::vector<std::string> language_codes;  // of what those show
    std::uint64_t language_seen = 0;
    std::vector<Option> options;
    RecordedOptions& recorded = engine.state<RecordedOptions>();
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
    std::erase(state_->recorded.keepers, state_.get());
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
    const auto connect = [&](Instance toggle, void (*set)(App&, bool)) {
        state_->subscriptions.push_back(on_changed(toggle, [&app, &engine = state_->engine, set](bool on) {
            if (!in_replayed_tick(engine)) set(app, on);
        }));
    };
    connect(fullscreen, [](App& own, bool on) { own.set_fullscreen(on); });
    connect(vsync, [](App& own, bool on) { own.set_vsync(on); });
    state_->window_toggles.emplace_back(fullscreen, vsync);
}

Instance OptionsMenu::add_binding(const WidgetParent& parent, const Phrase& caption,
                                  std::string_view action) {
    const ApiCall call;
    State& state = *state_;
    const Instance binder = add_key_binder(parent, caption, action);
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
    const Instance choice = strata::add_choice(parent, caption, {Phrase()});
    state.language_choices.push_back(choice);
    state.show_language();
    state.subscriptions.push_back(on_changed(choice, [&state](std::size_t index) {
        set_language(state.engine, state.language_codes.at(index));
        state.change([&] { state.settings.capture(state.engine); });
    }));
    return choice;
}

Instance OptionsMenu::add_slider(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                                 SliderDef slider, const std::function<void(double)>& apply) {
    const ApiCall call;
    const Instance widget = strata::add_slider(parent, caption, slider);
    const auto set = [=](double value) {
        value = std::clamp(value, slider.min, slider.max);
        if (widget) widget.get<Slider>().set_value(value);
        return value;
    };
    return state_->store<double>(widget, name, slider.value, set, apply);
}

Instance OptionsMenu::add_toggle(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                                 bool on, const std::function<void(bool)>& apply) {
    const ApiCall call;
    const Instance widget = strata::add_toggle(parent, caption, on);
    const auto set = [=](double value) {
        if (widget) widget.get<Toggle>().set_value(value != 0);
        return value != 0;
    };
    return state_->store<bool>(widget, name, on, set, apply);
}

Instance OptionsMenu::add_choice(const WidgetParent& parent, const Phrase& caption, std::string_view name,
                                 std::vector<Phrase> options, int chosen,
                                 const std::function<void(int)>& apply) {
    const ApiCall call;
    const auto count = static_cast<double>(options.size());
    const Instance widget = strata::add_choice(parent, caption, std::move(options), chosen);
    const auto set = [=](double value) {
        // An earlier version of the game may have had more.
        const int index = value >= 0 && value < count ? static_cast<int>(value) : chosen;
        if (widget) widget.get<Choice>().set_value(index);
        return index;
    };
    return state_->store<int, std::int64_t>(widget, name, chosen, set, apply);
}

}  // namespace strata
