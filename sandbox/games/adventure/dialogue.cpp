// The dialogue box. Its widgets are in the place itself and go by their names, so a game can be saved in the
// middle of a line.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

constexpr int most_answers = 3;

std::string answer_name(int index) {
    return "answer " + std::to_string(index);
}

Phrase speaker_name(const std::string& who) {
    if (who == "keeper") return tr("The keeper");
    if (who == "fisher") return tr("The fisher");
    return who == "child" ? tr("Pip") : tr("The warden");
}

void open_box(Layout place, const std::string& who, const Phrase& line, const std::vector<Phrase>& answers) {
    const Instance hero = hero_of(place);
    const bool would_hide_him = hero.layer().to_screen(hero.position()).y > 340 && !cutscene_of(place);
    const Instance box = add_row(place, {.anchor = would_hide_him ? Anchor::top : Anchor::bottom,
                                         .offset = {0, would_hide_him ? 10 : -10},
                                         .size = {720, 0},
                                         .gap = 14,
                                         .panel = true});
    place.state<Dialogue>().box = box;
    if (!who.empty()) add_picture(box, assets_of(place).icon(who), {.anchor = Anchor::center});
    const Instance words = add_column(box, {.fill_x = true, .gap = 0});
    if (!who.empty()) add_label(words, speaker_name(who), {.color = ink::gold, .align = Align::start});
    add_label(words, line, {.align = Align::start, .markup = true, .reveal_speed = 60}, {.name = "line"});

    const Instance buttons = add_column(box, {.anchor = Anchor::bottom});
    if (answers.empty()) add_button(buttons, "▼", {.name = answer_name(0)});
    for (int index = 0; const Phrase& answer : answers)
        add_button(buttons, answer, {.name = answer_name(index++)});
    play_sound(place, "talk");
}

void close_box(Layout place) {
    if (const Instance box = place.state<Dialogue>().box) box.destroy();
}

// The first press shows the whole line, and the second answers it.
void answer(Layout place, int index) {
    auto& line = get_widget(place, "line").get<Label>();
    if (line.revealing()) return line.reveal_all();
    place.state<Dialogue>().answer = index;
    close_box(place);
    send_signal(place, "answered");
}

// Besides the widgets' own keys, the one that began the talk goes on with it. So does a tap anywhere, unless
// there is a choice to make.
void read_other_controls(Layout place) {
    const Instance focused = focused_widget(place);
    if (!focused) return;
    const Input input = place.engine().input();
    const std::vector<Instance> buttons = focused.parent().children();
    const bool tapped = input.pressed(Control::any_touch()) || input.pressed(MouseButton::left);
    if (!input.pressed(use_action) && !(tapped && buttons.size() == 1)) return;
    input.consume(use_action);
    answer(place, static_cast<int>(std::ranges::find(buttons, focused) - buttons.begin()));
}

}  // namespace

SequenceStep say(const std::string& who, const Phrase& line, const std::vector<Phrase>& answers) {
    return steps::in_order(
        {steps::run_unless_skipping([=](Layout place) { open_box(place, who, line, answers); }),
         steps::wait_for("answered", close_box)});
}

StepFunction<bool> answered(int index) {
    return [index](Layout place) { return place.state<Dialogue>().answer == index; };
}

void run_dialogue(Layout place) {
    for (int index = 0; index < most_answers; ++index)
        on_pressed(place, answer_name(index), [=] { answer(place, index); });
    place.on_tick([place](double) { read_other_controls(place); }, Phase::early);
}

}  // namespace sandbox::adventure
