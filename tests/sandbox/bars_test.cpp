#include "files/bars.hpp"
#include "support/checks.hpp"

namespace strata::test {

TEST_CASE("a bar of text is drawn in a window of any size, and wraps in a narrow one") {
    Engine engine;
    App app(engine, {.driver = "software", .headless = true});
    sandbox::Bars bars(engine, app);
    double end = 0;
    app.on_draw([&](SDL_Renderer*) {
        app.renderer().draw_on_target(
            [&](Canvas& canvas) { end = bars.draw(canvas, 10, "Two words", {0, 0, 0}, {255, 255, 255}); });
    });
    std::vector<double> ends;
    for (const glm::ivec2 size : {glm::ivec2{854, 480}, {50, 480}, {854, 4}, {1, 1}}) {
        app.set_window_size(size);
        app.frame();
        ends.push_back(end);
        CHECK(end == 10 + bars.height("Two words"));
    }
    CHECK(ends[1] > ends[0]);
}

}  // namespace strata::test
