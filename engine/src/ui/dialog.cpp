#include "base/check.hpp"
#include "ui/interface.hpp"

#include <strata/plain_widgets.hpp>
#include <strata/saving.hpp>

namespace strata {

using namespace detail;

namespace {

class DialogBox : public Box {
public:
    DialogBox() : Box(Flow::column, {.panel = true, .modal = true}) {}

    void fields(Archive& archive) {
        Box::fields(archive);
        archive("answers", answers);
        archive("answer", answer_);
    }

    std::vector<Instance> answers;

private:
    WidgetValue reported_value() const override { return WidgetValue(answer_); }
    bool go_back() override {
        if (!answers.empty()) child_pressed(answers.back());
        return true;
    }
    void child_pressed(Instance child) override {
        const auto found = std::ranges::find(answers, child);
        if (found == answers.end()) return;
        answer_ = static_cast<int>(found - answers.begin());
        report_change();
        Interface::of(*this).close(instance());
    }

    int answer_ = 0;
};

}  // namespace

Instance open_dialog(const WidgetParent& parent, const DialogDef& def) {
    const ApiCall call;
    if (def.answers.empty()) fail(ErrorCode::invalid_argument, "a dialog needs at least one answer");
    if (def.first_focused >= def.answers.size())
        reject("a dialog's first focus", "the index of an answer", static_cast<double>(def.first_focused));
    const Theme& theme = parent.layer.layout().engine().state<Themes>().resolved;
    const Instance dialog =
        add_widget(parent.layer, DialogBox(), {.name = def.name, .anchor = Anchor::center});
    if (!def.title.empty()) add_label(dialog, def.title, {.color = theme.accent});
    if (!def.text.empty()) add_label(add_scroll_column(dialog), def.text);
    // More would be too wide side by side.
    const Instance buttons = def.answers.size() <= 3 ? add_row(dialog) : add_scroll_column(dialog);
    for (const Phrase& answer : def.answers) {
        const Instance button = add_button(buttons, answer, {.fill_x = true});
        dialog.get<DialogBox>().answers.push_back(button);
    }
    focus_widget(dialog.get<DialogBox>().answers[def.first_focused]);
    return dialog;
}

void detail::register_dialog_saving(Engine& engine) {
    register_component<DialogBox>(engine, "strata.Dialog");
}

}  // namespace strata
