// The dialogue box, the form that asks the hero's name, and the cutscenes that use them.
#include "scenes/interface/tale.hpp"

namespace sandbox::ember {
namespace {

using namespace strata::steps;

// The box that a cutscene waits for has been dealt with.
constexpr const char* answered = "answered";

Instance add_dialogue_box(const Tale& tale) {
    const Instance box =
        add_row(tale.display, {.anchor = Anchor::bottom, .offset = {0, -10}, .gap = 16, .panel = true});
    add_picture(box, tale.icon("witch"), {.size = {0, 80}});
    const Instance words = add_column(box, {.gap = 2});
    add_label(words, tr("The elder"), {.color = ink::gold, .align = Align::start});
    const Instance speech = add_label(words, "", {.align = Align::start, .markup = true, .reveal_speed = 45},
                                      {.name = "speech", .size = {540, 56}});
    on_pressed(add_button(box, tr("Next"), {.anchor = Anchor::bottom}), [&tale, speech] {
        auto& label = speech.get<Label>();
        label.revealing() ? label.reveal_all() : send_signal(tale.room, answered);
    });
    box.set_visible(false);
    return box;
}

Instance add_name_form(const Tale& tale) {
    const Instance form =
        add_column(tale.display, {.anchor = Anchor::bottom, .offset = {0, -10}, .panel = true});
    form.set_visible(false);  // first, so that the field gets its first focus when it shows, and takes typing
    add_label(form, tr("What are you called, pilgrim?"), {.color = ink::gold});
    const auto answer = [&tale] { send_signal(tale.room, answered); };
    on_pressed(add_text_field(form, tr("Name"), {.text = "Ash", .max_length = 12}, {.name = "name"}), answer);
    on_pressed(add_button(form, tr("OK")), answer);
    return form;
}

SequenceStep ask(Instance box) {
    return in_order(
        {run([box] { box.set_visible(true); }), wait_for(answered), run([box] { box.set_visible(false); })});
}

}  // namespace

void start_story(const Tale& tale) {
    Engine& engine = tale.engine();
    add_icon(engine, "ember", tale.icon("bolt icon"), {9, 9});
    add_icon(engine, "boots", tale.icon("boots icon"), {9, 9});
    const Instance box = add_dialogue_box(tale), form = add_name_form(tale);

    // The name is an argument, so it stays text whatever the player has typed.
    const auto say = [&](const Phrase& line) {
        const auto show = [&tale, line] {
            get_widget(tale.display, "speech").get<Label>().say(Phrase(line).with("name", tale.hero_name()));
        };
        return in_order({run(show), ask(box)});
    };

    // clang-format off
    define_sequence(engine, "interface/welcome", {without_input("hero", {
        together({walk_to("hero", {232, 94}), move_camera({240, 96}, {.duration = 1.2, .zoom = 1.5})}),
        walk_to("elder", {258, 94}),
        say(tr("A visitor! The night has gone [color=cyan][shake]so cold[/shake][/color].")),
        ask(form),
        say(tr("{name}, bring me the three [icon=ember] [color=orange][wave]embers[/wave][/color] "
               "that the wind has scattered round the pool.")),
        run([&tale] { put_in_bag(tale, "boots icon", tr("Swift boots. Wear them to walk faster.")); }),
        say(tr("Take my [icon=boots] [color=gold]boots[/color]. You will find them in your bag.")),
        return_camera(0.8),
    })});

    define_sequence(engine, "interface/talk", {without_input("hero", {
        when([&tale] { return tale.embers_found() == ember_count; },
             {say(tr("[wave][color=orange]Warm at last![/color][/wave] Thank you, {name}."))},
             {say(tr("Look for their [icon=ember] glow, {name}."))}),
    })});
    // clang-format on

    start_sequence(tale.room, "interface/welcome", {{"hero", tale.hero}, {"elder", tale.elder}});
}

}  // namespace sandbox::ember
