// Plays the scene `interface` by injected input.
#include "scene.hpp"
#include "support/checks.hpp"
#include "support/log_capture.hpp"

namespace strata::test {
namespace {

struct Visitor {
    Visitor() {
        input.define_vector("steer", VectorDef::standard());
        game = sandbox::interface_scene().start(
            {.engine = engine, .audio = audio, .assets = GAME_ASSETS, .app = &app});
    }

    void wait(int ticks) {
        for (int done = 0; done < ticks; ++done) engine.tick();
    }
    void tap(std::initializer_list<Control> controls) {
        for (const Control control : controls) {
            input.press(control);
            input.release(control);
            wait(2);
        }
    }
    double figure(const std::string& name) const { return game->report().at(name); }
    std::string speech() {
        return translate(engine, get_widget(engine.layout("display"), "speech").get<Label>().caption(), true);
    }

    LogCapture log;
    Engine engine;
    App app{engine, {.driver = "software", .headless = true}};
    Audio audio{engine, {.silent = true}};
    Input input = engine.input();
    std::unique_ptr<sandbox::Game> game;
};

}  // namespace

TEST_CASE_FIXTURE(Visitor, "interface: the elder is heard out, and told a name that stays text") {
    wait(150);
    CHECK(speech().starts_with("A visitor!"));
    tap({Key::enter, Key::enter});
    input.enter_text("[wave]");
    wait(1);
    tap({Key::enter});
    CHECK(speech().starts_with("Ash[lb]wave], bring me"));
    tap({PadButton::south, PadButton::south, Key::space, Key::space});
    wait(60);
    CHECK(figure("cutscene") == 0);
    tap({Key::e});
    CHECK(speech().starts_with("Look for their"));
}

TEST_CASE_FIXTURE(Visitor, "interface: after a skip, the boots are worn and a finger walks to an ember") {
    tap({Key::x, Key::i});
    CHECK(figure("cutscene") == 0);
    const Layout bag = engine.layout("bag");
    input.move_pointer(get_widget(bag, "slots").children()[2].bounds().center());
    input.press(MouseButton::left);
    wait(1);
    input.move_pointer(get_widget(bag, "worn").bounds().center());
    wait(1);
    input.release(MouseButton::left);
    wait(1);
    CHECK(figure("speed") == 140);

    tap({PadButton::east});
    input.touch(1, {40, 390});
    wait(60);
    CHECK(figure("embers") == 1);
}

TEST_CASE_FIXTURE(Visitor,
                  "interface: the options change the language and a key in the middle of the cutscene") {
    wait(150);
    tap({PadButton::start, PadButton::dpad_down, PadButton::south});
    const double paused_at = game->layout().time();
    for (const char* greeting : {"Besuch!", "Gość!", "Гість!"}) {
        tap({PadButton::dpad_right});
        CHECK(speech().starts_with(greeting));
    }
    tap({Key::down, Key::down, Key::down, Key::down, Key::down, Key::down, Key::enter, Key::b});
    CHECK(game->layout().time() == paused_at);
    tap({Key::escape, Key::escape, Key::b});
    CHECK(engine.overlays().back() == engine.layout("bag"));
    wait(20);
    CHECK(log.count("warning") == 0);
}

}  // namespace strata::test
