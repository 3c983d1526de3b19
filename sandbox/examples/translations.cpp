// One screen in four languages, from gettext's files, with plurals and an argument.
// Up and Down choose a row, and Left and Right change it. The mouse works too.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    load_translations(engine, "assets/interface");                   // de.po, pl.po and uk.po
    App app(engine, {.title = "Translations", .size = {854, 480}});  // it starts in the system's language

    const Layout screen = engine.add_layout({.name = "screen"});
    const Image valley = engine.load_image("assets/examples/valley.png");
    screen.add_layer({.name = "valley"})
        .spawn(engine.define({.name = "valley", .image = valley, .origin = {0, 0}}), {0, 0});

    // What tr marks follows the language. A plain string stays as it is.
    const Instance page = add_column(screen, {.anchor = Anchor::center, .size = {280, 0}, .panel = true});
    add_label(page, tr("Book of pilgrims"), {.scale = 2});
    add_label(page,
              tr("[wave][color=orange]Warm at last![/color][/wave] Thank you, {name}.").with("name", "Ash"),
              {.markup = true});

    const std::vector<std::string> codes = languages(engine);
    std::vector<Phrase> names(codes.size());
    for (std::size_t nth = 0; nth < codes.size(); ++nth) names[nth] = language_name(codes[nth]);
    const auto current = std::ranges::find(codes, language(engine)) - codes.begin();
    on_changed(add_choice(page, tr("Language"), names, static_cast<int>(current)),
               [&](int chosen) { set_language(engine, codes[static_cast<std::size_t>(chosen)]); });

    // English and German have two forms for a count, and Polish and Ukrainian have three.
    const Instance slider = add_slider(page, tr("Bag"), {.value = 1, .max = 25, .step = 1});
    const Instance embers = add_label(page, "", {.scale = 2, .color = Color{255, 200, 90}});
    const auto show = [=](double count) {
        embers.get<Label>().say(tr_n("{count} ember", "{count} embers", static_cast<int>(count)));
    };
    show(1);
    on_changed(slider, show);
    on_pressed(add_button(page, tr("Quit")), [&] { app.quit(); });

    add_label(screen, "Up and Down: choose    Left and Right: change", {.panel = true},
              {.anchor = Anchor::top});
    app.run();
}
