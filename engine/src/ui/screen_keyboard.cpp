// The keyboard with which a gamepad fills in a text field.
#include "ui/interface.hpp"

#include <strata/saving.hpp>
#include <strata/translation.hpp>
#include <strata/value_widgets.hpp>

namespace strata::detail {
namespace {

// A translation can give it another alphabet.
std::string keyboard_letters(Engine& engine, bool capitals) {
    return translate(engine, capitals ? tr("1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_'!")
                                      : tr("1234567890abcdefghijklmnopqrstuvwxyz.,:?"));
}

class ScreenKeyboard : public Box {
public:
    ScreenKeyboard() : Box(Flow::column, {.panel = true, .modal = true}) {}

    void build(Instance field) {
        const Instance own = instance();
        field_ = field;
        echo_ = add_label(own, field.get<const TextField>().value(), {.color = theme().accent});
        letters_ = add_grid(own, 10);
        show_letters();
        const Instance row = add_row(own);
        const auto add_key = [&](const Phrase& caption) {
            return add_button(row, caption, {.fill_x = true});
        };
        keys_ = {add_key(tr("Shift")), add_key(tr("Space")), add_key(tr("Erase")), add_key(tr("OK"))};
    }

    void fields(Archive& archive) {
        Box::fields(archive);
        archive("field", field_);
        archive("echo", echo_);
        archive("letters", letters_);
        archive("keys", keys_);
        archive("capitals", capitals_);
    }

private:
    void show_letters() {
        if (!letters_) return;
        const std::string letters = keyboard_letters(instance().layout().engine(), capitals_);
        const std::vector<Instance> keys = letters_.children();
        std::size_t count = 0;
        for (std::size_t at = 0; at < letters.size(); ++count) {
            const std::size_t start = std::exchange(at, next_character(letters, at));
            const std::string letter = letters.substr(start, at - start);
            const Instance key = count < keys.size() ? keys[count] : add_button(letters_, "");
            if (auto* const button = key.find<Button>()) button->set_caption(letter);
        }
        for (; count < keys.size(); ++count) keys[count].destroy();
    }

    bool go_back() override {
        Interface::of(*this).close(instance());
        return true;
    }

    void child_pressed(Instance key) override {
        TextField* const field = field_ ? field_.find<TextField>() : nullptr;
        const auto [shift, space, erase, done] = keys_;
        if (field == nullptr || key == done) {
            go_back();
            if (field != nullptr) field->confirm();
            return;
        }
        if (key == shift) {
            capitals_ = !capitals_;
            show_letters();
        } else if (key == erase) {
            field->backspace();
        } else if (const auto* const button = key.find<const Button>()) {
            field->type(key == space ? " " : translate(instance().layout().engine(), button->caption()));
        }
        if (Label* const echo = echo_ ? echo_.find<Label>() : nullptr) echo->set_caption(field->value());
    }

    Instance field_, echo_, letters_;
    std::array<Instance, 4> keys_;
    bool capitals_ = true;
};

}  // namespace

void open_keyboard(Instance field) {
    add_widget(field.layer(), ScreenKeyboard(), {.anchor = Anchor::center})
        .get<ScreenKeyboard>()
        .build(field);
}

void register_keyboard_saving(Engine& engine) {
    register_component<ScreenKeyboard>(engine, "strata.ScreenKeyboard");
}

}  // namespace strata::detail
