// A dialogue box with markup that is revealed letter by letter, a text field and a question.
// Enter, a click or a gamepad's button goes on.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;
    const Layout room = engine.add_layout({.name = "room"});
    const ObjectType valley = engine.define(
        {.name = "valley", .image = engine.load_image("assets/examples/valley.png"), .origin = {0, 0}});
    room.add_layer({.name = "valley"}).spawn(valley, {0, 0}, {.size = {854, 480}});
    const Image heroes = engine.load_image("assets/player.png");

    const Instance form = add_column(room, {.anchor = Anchor::center, .panel = true});
    const Instance name = add_text_field(form, tr("Your name"), {.text = "Ash", .max_length = 12});

    const Instance box = add_row(room, {.anchor = Anchor::bottom, .offset = {0, -12}, .panel = true});
    add_picture(box, heroes.region({0, 0}, {24, 32}));
    const Instance speech =
        add_label(box, "", {.align = Align::start, .markup = true, .reveal_speed = 30}, {.size = {560, 0}});
    const Instance next = add_button(box, tr("Next"), {.anchor = Anchor::bottom});
    box.set_visible(false);

    // An argument stays plain text, so a player who is called "[wave]" does not wave.
    const std::vector<Phrase> lines{tr("So you are {name}. We have been waiting."),
                                    tr("The [color=orange]Ember Cave[/color] has gone [wave]cold[/wave]."),
                                    tr("Someone must carry a flame down there, {name}.")};
    std::size_t said = 0;
    const auto say_next = [&] {
        speech.get<Label>().say(Phrase(lines[said++]).with("name", name.get<TextField>().value()));
    };

    on_pressed(name, [&] {
        form.set_visible(false);
        box.set_visible(true);
        said = 0;
        say_next();
    });
    on_pressed(next, [&] {
        if (speech.get<Label>().revealing()) return speech.get<Label>().reveal_all();
        if (said < lines.size()) return say_next();
        const Instance question =
            open_dialog(room, {.text = tr("Will you go?"), .answers = {tr("I will"), tr("Ask another")}});
        on_changed(question, [&](int answer) {
            if (answer == 0) return speech.get<Label>().say(tr("[shake]Then hurry![/shake]"));
            box.set_visible(false);
            form.set_visible(true);
        });
    });

    add_label(room, "Enter or a click: go on", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Dialogue"}).run();
}
