// Carries out its arguments one after another, and prints what comes of each.
//
//     decode            Reads every image, sound and font beside it, and text in old charsets.
//     save FILE         Plays a level, saves it, plays on and prints the hash.
//     load FILE         Plays on from such a save, and prints the hash.
//     autosave FILE     Saves from inside a tick, in the player's folder.
//     write FILE BYTES  Writes that many random bytes in the player's folder.
//     stream FILE       Writes a file through a stream, under another name first.
//     size FILE         Prints a file's size.
//     remove FILE       Deletes a file.
//     show              Draws a light, a material and shaped text until Escape, and prints touches.
//     lack              Lets the error of a missing image leave main.
#include "assets/charset.hpp"
#include "audio/decoded_sound.hpp"
#include "base/platform.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>
#include <strata/ttf.hpp>

#include <fstream>
#include <iostream>
#include <random>
#include <set>

using namespace strata;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view arabic = "السلام عليكم", thai = "ภาษาไทยไม่มีช่องว่างระหว่างคำ";

std::set<fs::path> files_in(const char* folder) {
    return {fs::directory_iterator(program_folder() / folder), {}};
}

std::string name_of(const fs::path& file) {
    const std::u8string name = file.filename().u8string();
    return {name.begin(), name.end()};
}

const Font& noto(Engine& engine, const std::string& script) {
    return load_font(engine, script, program_folder() / ("NotoSans" + script + "-Regular.ttf"), {.size = 48});
}

void decode(Engine& engine) {
    for (const fs::path& file : files_in("images")) {
        const Image image = engine.load_image(file);
        std::uint32_t digest = 0;
        for (glm::ivec2 at{}; at.y < image.size().y; ++at.y) {
            for (at.x = 0; at.x < image.size().x; ++at.x)
                digest = digest * 31 + std::bit_cast<std::uint32_t>(image.pixel(at));
        }
        std::cout << name_of(file) << ' ' << digest << '\n';
    }
    for (const fs::path& file : files_in("fixtures")) {
        const detail::DecodedSound sound = detail::read_sound(file, true);
        double energy = 0;
        for (const float sample : sound.samples) energy += sample * sample;
        std::cout << name_of(file) << ' ' << sound.frames << ' ' << std::lround(energy) << '\n';
    }
    std::cout << "narrow " << name_of(std::string("größe 🙂")) << '\n';
    for (const char* charset : {"iso-8859-1", "cp1251", "windows-1250", "windows-874", "klingon"})
        std::cout << charset << ' ' << detail::to_utf8("a\xC4\xE9", charset).value_or("is unknown") << '\n';
    std::cout << "Arabic " << measure_text(engine, arabic, {.font = &noto(engine, "Arabic")}).size.x << '\n';
    const Font& font = noto(engine, "Thai");
    for (int width = 160; width < 400; width += 40)
        std::cout << "Thai " << measure_text(engine, thai, {.font = &font}, width).size.x << '\n';
}

void play_on(Engine& engine) {
    for (int left = 90; left > 0; --left) engine.tick();
}

void save_or_load(bool saves, const fs::path& file) {
    Engine engine;
    const ObjectType bullet = engine.define({.name = "bullet", .size = {8, 8}});
    Layout level;
    if (saves) {
        level = engine.add_layout({.name = "level"});
        const Layer layer = level.add_layer({.name = "main"});
        for (int left = 100; left > 0; --left) {
            const Instance made = layer.spawn(bullet, level.random().point_in({{0, 0}, {800, 400}}));
            made.set_angle(level.random().uniform(0, 360));
            made.add(Bullet{.speed = 40});
        }
        engine.go_to(level);
        play_on(engine);
        save_game(level, file, {.wait = true});
    } else {
        level = load_game(engine, file);
        engine.go_to(level);
    }
    play_on(engine);
    std::cout << "hash " << state_hash(level) << '\n';
}

// On the left is a green light. On the right is a red square that a material turns grey, over a line of
// Arabic.
void show(Engine& engine) {
    const Layout level = engine.add_layout({.name = "show", .ambient = {0, 0, 0}});
    const Layer lit = level.add_layer({.name = "lit", .lit = true});
    const Layer plain = level.add_layer({.name = "plain"});
    const ObjectType thing = engine.define({.name = "thing"});
    lit.spawn(thing, {427, 240}, {.size = {854, 480}}).add(RectGraphic({.fill = {255, 255, 255}}));
    lit.spawn(thing, {200, 240}).add(Light({.radius = 150, .color = {0, 255, 0}}));
    const Instance square = plain.spawn(thing, {640, 120}, {.size = {100, 100}});
    square.add(RectGraphic({.fill = {255, 0, 0}}));
    square.add(Effect(engine.material("adjust"), {{"saturation", 0.0}}));
    plain.spawn(thing, {480, 260}).add(Text(arabic, {.font = &noto(engine, "Arabic")}));

    App app(engine, {.resizable = false});
    if (detail::in_browser) app.set_window_size({300, 300});  // the canvas must follow the page all the same
    level.on_tick([&](double) {
        const Input input = engine.input();
        for (const Touch& touch : input.touches()) {
            if (touch.pressed)
                std::cout << "touch " << std::lround(touch.position.x / 10) << ' '
                          << std::lround(touch.position.y / 10) << '\n';
        }
        if (input.pressed(Key::f)) app.set_fullscreen(!app.fullscreen());
        if (input.pressed(Key::escape)) app.quit();
    });
    app.run();
}

std::string noise(std::size_t size) {
    std::string bytes(size, ' ');
    std::ranges::generate(bytes, [random = std::mt19937()]() mutable { return static_cast<char>(random()); });
    return bytes;
}

void stream(const fs::path& file) {
    std::ofstream("draft") << "12345";
    fs::rename("draft", file);
}

// By a rethrow, which takes another way through the runtime than a throw does.
void lack(Engine& engine) try {
    engine.load_image(program_folder() / "images" / "absent.png");
} catch (const Error&) {
    std::cout.flush();
    throw;
}

void save_in_tick(Engine& engine, const fs::path& file) {
    engine.add_layout({.name = "level"}).on_tick([&](double) { save_game(engine, file); });
    engine.tick();
}

}  // namespace

int main(int count, char** arguments) {
    Engine engine;
    int at = 1;
    const auto word = [&] { return std::string(at < count ? arguments[at++] : ""); };
    const auto own_file = [&] { return player_folder("strata", "probe") / word(); };
    while (at < count) {
        const std::string command = word();
        if (command == "lack") lack(engine);
        try {
            if (command == "decode") decode(engine);
            if (command == "save" || command == "load") save_or_load(command == "save", word());
            if (command == "write") {
                const fs::path file = own_file();
                engine.files().write(file, noise(std::stoul(word())));
            }
            if (command == "autosave") save_in_tick(engine, own_file());
            if (command == "stream") stream(word());
            if (command == "size") std::cout << engine.files().read(own_file()).size() << '\n';
            if (command == "remove") engine.files().remove(own_file());
            if (command == "show") show(engine);
        } catch (const Error& error) {
            std::cout << (error.code() == ErrorCode::platform ? "platform: " : "error: ") << error.what()
                      << '\n';
        }
    }
}
