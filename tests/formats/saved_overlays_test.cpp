#include "support/scene.hpp"
#include "support/scratch_dir.hpp"

#include <strata/formats.hpp>

using namespace strata;
using namespace strata::test;

TEST_CASE("a game that is saved from its pause menu loads with the overlays that go with its level") {
    enum class Then : std::uint8_t { stay, resume, quit };
    for (const Then then : {Then::stay, Then::resume, Then::quit}) {
        CAPTURE(then);
        const ScratchDir dir;
        Scene s, other;
        const Layout title = s.engine.add_layout({.name = "title", .saved = false});
        const Layout hud = s.engine.add_layout({.name = "hud"}), menu = s.engine.add_layout({.name = "menu"});
        s.engine.add_overlay(hud);
        s.engine.add_overlay(menu, {.pauses = true});
        menu.on_tick([&](double) {
            save_game(s.engine, dir / "slot.save");
            if (then != Then::stay) s.engine.remove_overlay(menu);
            if (then != Then::quit) return;
            s.engine.remove_overlay(hud);
            s.engine.go_to(title);
        });
        s.tick();

        const Layout level = load_game(other.engine, dir / "slot.save");
        CHECK(level.name() == "level");
        CHECK(other.engine.has_overlay(other.engine.layout("hud")));
        CHECK(other.engine.has_overlay(other.engine.layout("menu")) == (then != Then::resume));
        other.tick();
        CHECK((level.time() > 0) == (then == Then::resume));
    }
}
