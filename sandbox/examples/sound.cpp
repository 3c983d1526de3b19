// Music, sounds with a pitch and a place, and a volume for each group.
// Click a gem or press 1 to 8 to play a note. The sliders take the arrows or the mouse.
#include <strata/audio.hpp>
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine({.viewport = {427, 240}});
    Audio audio(engine);  // with no sound device, the game runs silently
    const Sound chime = audio.load_sound("assets/survivors/gem.wav");
    audio.group("music").set_volume(0.4);
    audio.play_music(audio.load_music("assets/open_world/music.wav"), {.fade = 2});

    const Layout stage = engine.add_layout({.name = "stage"});
    const Layer layer = stage.add_layer({.name = "gems"});
    const Image night = engine.load_image("assets/night.png");
    layer.spawn(engine.define({.name = "night", .image = night, .origin = {0, 0}}), {0, 0});
    const Image gems = engine.load_image("assets/gems-gold.png");
    const ObjectType gem = engine.define({.name = "gem", .image = gems.region({96, 0}, {48, 48})});

    // A pitch is a factor on the speed. These make a major scale.
    const Input input = engine.input();
    const std::array pitches{1.0, 9.0 / 8, 5.0 / 4, 4.0 / 3, 3.0 / 2, 5.0 / 3, 15.0 / 8, 2.0};
    const std::array keys{Key::digit_1, Key::digit_2, Key::digit_3, Key::digit_4,
                          Key::digit_5, Key::digit_6, Key::digit_7, Key::digit_8};
    Vec2 place{42, 125};
    for (std::size_t nth = 0; nth < keys.size(); ++nth, place += Vec2{49, -8}) {
        const Instance note = layer.spawn(gem, place, {.size = Vec2(48 / std::sqrt(pitches[nth]))});
        add_label(note, std::to_string(nth + 1), {}, {.anchor = Anchor::bottom, .offset = {0, 16}});
        stage.on_tick([=, &audio](double) {
            const bool clicked =
                input.pressed(MouseButton::left) && stage.top_at(input.pointer(), gem) == note;
            if (!clicked && !input.pressed(keys[nth])) return;
            // A sound with a position comes from that side of the screen.
            audio.play(chime, {.position = note.position(), .pitch = pitches[nth] / 2});
            note.set_flash({255, 255, 255});
            start_tween(note, {.flash = Color{255, 255, 255, 0}, .duration = 0.6});
        });
    }

    const Instance mixer = add_column(stage, {.anchor = Anchor::bottom, .offset = {0, -8}, .panel = true});
    for (const auto& [caption, name] : {std::pair{"Music", "music"}, std::pair{"Notes", "effects"}}) {
        const VolumeGroup group = audio.group(name);
        on_changed(add_slider(mixer, caption, {.value = group.volume()}),
                   [group](double volume) { group.set_volume(volume); });
    }

    add_label(stage, "1 to 8, or a click: play a note    Arrows: volume", {.panel = true},
              {.anchor = Anchor::top});
    App(engine, {.title = "Sound", .size = {854, 480}}).run();
}
