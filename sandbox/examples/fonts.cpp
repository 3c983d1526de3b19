// Text in the built-in font and in a TrueType one, with styles, markup and wrapping.
// Left and Right change the width of the paragraph.
#include <strata/strata.hpp>
#include <strata/ttf.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    // A pixel font is crisp at the size that it was made for. Its fallback has the letters that it lacks.
    const Font& display = load_font(engine, "display", "assets/ui/display.ttf",
                                    {.size = 16, .smooth = false, .fallbacks = {&builtin_font(engine)}});
    add_icon(engine, "coin", engine.load_image("assets/examples/ledges.png").region({82, 1}, {12, 14}));

    const ObjectType thing = engine.define({.name = "thing", .origin = {0, 0}});
    const Layout page = engine.add_layout({.name = "page"});
    const Layer layer = page.add_layer({.name = "words"});
    layer.spawn(thing, {0, 0}, {.size = {427, 240}}).set_image(engine.load_image("assets/night.png"));

    // Without a size, a text is aligned to its instance's position.
    layer.spawn(thing, {213, 36})
        .add(Text("Ember Cave", {.font = &display,
                                 .scale = 2,
                                 .color = {255, 200, 90},
                                 .align = Align::center,
                                 .outline = Color{118, 26, 58},
                                 .shadow = Color{0, 0, 0}}));
    layer.spawn(thing, {213, 80})
        .add(Text("Größe · żółć · Ґанок · ½ € ← ♥ ★ ♪", {.color = {130, 220, 247}, .align = Align::center}));

    // With a size, it wraps to fit.
    const Instance frame = layer.spawn(thing, {66, 106});
    frame.add(RectGraphic({.fill = {16, 19, 42}, .outline = {78, 85, 126}, .outline_width = 1}));
    const Instance paragraph = layer.spawn(thing, frame.position() + 8.0, {.size = {280, 100}});
    paragraph.add(Text("Markup sets a word in [color=orange]colour[/color] or in [font=display]another "
                       "font[/font], and makes it [color=cyan][wave]wave gently[/wave][/color] or "
                       "[color=pink][shake]shake with fear[/shake][/color]. An icon such as [icon=coin] "
                       "wraps with the words round it.",
                       {.line_spacing = 3, .markup = true}));

    const Input input = engine.input();
    input.define_axis("width", {.negative = {Key::left}, .positive = {Key::right}});
    page.on_tick([=](double dt) {
        const double width = std::clamp(paragraph.size().x + input.axis("width") * 120 * dt, 140.0, 340.0);
        paragraph.set_size({width, 100});
        frame.set_size(Vec2{width, paragraph.get<Text>().measure().size.y} + 16.0);
    });

    add_label(page, "Left and Right: change the width", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "Text and fonts", .size = {854, 480}}).run();
}
