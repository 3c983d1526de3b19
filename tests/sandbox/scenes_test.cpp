#include "sandbox/run_sandbox.hpp"
#include "support/checks.hpp"

#include <algorithm>

using namespace strata;
using namespace strata::test;

namespace {

template <class Predicate> std::ptrdiff_t count_pixels(const SandboxRun& run, Predicate predicate) {
    return std::count_if(run.pixels.begin(), run.pixels.end(), predicate);
}

bool same_picture(const SandboxRun& a, const SandboxRun& b) {
    return a.pixels == b.pixels;
}

Color pixel(const SandboxRun& run, int x, int y) {
    return run.pixels.at(y * run.width + x);
}

// How far left the picture's rows from `top` to `bottom` have moved between two runs.
int scroll_between(const SandboxRun& before, const SandboxRun& after, int top, int bottom) {
    constexpr int farthest = 120;
    std::vector<int> matches(farthest);
    for (int shift = 0; shift < farthest; ++shift) {
        for (int y = top; y < bottom; ++y) {
            for (int x = 0; x < before.width - farthest; ++x) {
                matches[std::size_t(shift)] += pixel(before, x + shift, y) == pixel(after, x, y) ? 1 : 0;
            }
        }
    }
    return static_cast<int>(std::max_element(matches.begin(), matches.end()) - matches.begin());
}

}  // namespace

TEST_CASE("collision-cells: cells save nearly every check and change no pixel") {
    const SandboxRun cells = run_scene("collision-cells --frames 10");
    const SandboxRun brute = run_scene("collision-cells --frames 10 --set cells=off");
    CHECK(cells.stats.at("collision_checks") <= 10'000);
    CHECK(cells.stats.at("cell_count") > 0);
    CHECK(brute.stats.at("collision_checks") >= 1000 * 999 / 2);
    CHECK(same_picture(cells, brute));
}

TEST_CASE("collision-cells: both renderers show red and blue gems") {
    for (const std::string renderer : {"opengl", "software"}) {
        const SandboxRun run = run_scene("collision-cells --frames 1 --renderer " + renderer);
        CHECK(run.output.find("on " + renderer) != std::string::npos);
        CHECK(run.width == 854);
        CHECK(run.pixels.size() == 854 * 480);
        CHECK(count_pixels(run, [](Color c) { return c.r > 170 && c.b < 90; }) > 5000);
        CHECK(count_pixels(run, [](Color c) { return c.b > 190 && c.r < 90; }) > 5000);
    }
}

TEST_CASE("collision-cells: the density holds when the count changes") {
    const auto drawn = run_scene("collision-cells --frames 1 --set count=8000").stats.at("instances_drawn");
    CHECK(drawn > 25);  // 1,000 gems in 25 screens, and those that reach in
    CHECK(drawn < 80);
}

TEST_CASE("render-cells: a frame considers what is near the view and ticks nothing") {
    const SandboxRun cells = run_scene("render-cells --frames 3");
    CHECK(cells.stats.at("instances_considered") <= 3000);
    CHECK(cells.stats.at("instances_drawn") > 250);
    CHECK(cells.stats.at("instances_ticked") == 0);
    CHECK(cells.stats.at("render_list_merges") == 0);

    const SandboxRun brute = run_scene("render-cells --frames 3 --set cells=off");
    CHECK(brute.stats.at("instances_considered") == 30'001);
    CHECK(same_picture(cells, brute));

    const SandboxRun larger = run_scene("render-cells --frames 3 --set count=120000");
    CHECK(larger.stats.at("instances_considered") <= 3000);
    CHECK(larger.stats.at("instances_drawn") > 250);
    CHECK(larger.stats.at("instances_drawn") < 450);
}

TEST_CASE("render-cells: the view follows the player at one tick a frame") {
    const SandboxRun start = run_scene("render-cells --frames 1");
    const SandboxRun later = run_scene("render-cells --frames 15 --set steer=right");
    CHECK(scroll_between(start, later, 100, 104) == 65);  // 260 pixels a second for a quarter of one
}

TEST_CASE("parallax: nearer layers scroll faster") {
    const SandboxRun start = run_scene("parallax --frames 1");
    const SandboxRun later = run_scene("parallax --frames 15 --set steer=right");
    const int peaks = scroll_between(start, later, 196, 200);
    const int woods = scroll_between(start, later, 330, 334);
    const int path = scroll_between(start, later, 398, 402);
    CHECK(near(peaks, 65 * 0.08, 1));
    CHECK(near(woods, 65 * 0.6, 1));
    CHECK(near(path, 65, 1));
}

TEST_CASE("in a window, where a frame may have no tick, the counters are still one frame's") {
    // With so little to draw, frames come faster than ticks.
    for (const std::string frames : {"1", "2", "3"}) {
        const SandboxRun run = run_sandbox("render-cells --set count=1 --frames " + frames);
        CHECK_MESSAGE(run.output.find("drawn in 1 calls") != std::string::npos, run.output << run.errors);
    }
}

TEST_CASE("the seed decides the picture") {
    const SandboxRun first = run_scene("collision-cells --frames 2 --seed 7");
    CHECK(same_picture(first, run_scene("collision-cells --frames 2 --seed 7")));
    CHECK_FALSE(same_picture(first, run_scene("collision-cells --frames 2 --seed 8")));
}

TEST_CASE("the grid and the view's rectangle are drawn without changing the counters") {
    const std::string overview = "render-cells --frames 2 --set count=3000 --set zoom=out";
    const SandboxRun plain = run_scene(overview + " --set view=off");
    const SandboxRun outlined = run_scene(overview);
    const SandboxRun gridded = run_scene(overview + " --set view=off --set grid=render");

    const int top_edge = 240 - 480 / 5 / 2;
    CHECK(pixel(outlined, 427, top_edge) == Color{255, 255, 255});
    CHECK(pixel(plain, 427, top_edge) != Color{255, 255, 255});
    CHECK_FALSE(same_picture(plain, gridded));
    CHECK(plain.stats == gridded.stats);
    CHECK(plain.stats.at("instances_drawn") == 3001);
}

TEST_CASE("boxes: all of them move, and a parent turns them") {
    const SandboxRun flat = run_scene("boxes --frames 5 --set count=500");
    CHECK(flat.stats.at("instances_ticked") >= 500);
    CHECK(flat.stats.at("draw_calls") == 1);
    CHECK_FALSE(same_picture(flat, run_scene("boxes --frames 5 --set count=500 --set parent=on")));
}

TEST_CASE("bunnymark: all stay on the screen, and Velocity moves them as the scene's loop does") {
    const std::string scene = "bunnymark --frames 40 --set count=200 --set hud=off --set turn=";
    const SandboxRun own = run_scene(scene + "on");
    CHECK(own.stats.at("instances_drawn") == 200);
    CHECK(own.stats.at("draw_calls") == 1);
    CHECK(same_picture(own, run_scene(scene + "on --set velocity=on")));
    CHECK_FALSE(same_picture(own, run_scene(scene + "off")));
}

TEST_CASE("bunnymark: its caption is on the screen") {
    const std::string scene = "bunnymark --frames 1 --set count=0 --set velocity=";
    CHECK_FALSE(same_picture(run_scene(scene + "on"), run_scene(scene + "off")));
}

TEST_CASE("the key help, the counters and the overlay show, and count for nothing") {
    const std::string scene = "collision-cells --frames 1 --set count=50 --set hud=off --set ";
    const SandboxRun plain = run_scene(scene + "hud=off");
    for (const std::string setting : {"hud=auto", "hud=on", "debug=shapes"}) {
        const SandboxRun run = run_scene(scene + setting);
        CHECK_MESSAGE(!same_picture(run, plain), setting);
        CHECK_MESSAGE(run.stats == plain.stats, setting);
    }
}

TEST_CASE("a scene shows behind the menu, and stands still") {
    const std::string scene = "collision-cells --set count=50 --set menu=on --frames ";
    const SandboxRun first = run_scene(scene + "1");
    const SandboxRun later = run_scene(scene + "9");
    CHECK(first.stats.at("instances_drawn") > 0);
    CHECK(first.stats.at("state_hash") == later.stats.at("state_hash"));
    CHECK_FALSE(same_picture(first, run_scene("collision-cells --set count=50 --frames 1")));
}

TEST_CASE("showcase: text, particles and panels batch with the sprites") {
    const SandboxRun run = run_scene("showcase --frames 5");
    CHECK(run.stats.at("instances_drawn") == 13);
    CHECK(run.stats.at("draw_calls") == 1);  // although each kind of filtering has a page
}

TEST_CASE("lights: a frame costs the lights in view, and works out again only those that move") {
    const SandboxRun run = run_scene("lights --frames 2 --set count=4000");
    CHECK(run.errors.find("strata") == std::string::npos);  // its shader compiles
    CHECK(run.stats.at("lights_drawn") >= 20);
    CHECK(run.stats.at("lights_traced") <= 2);  // the pilgrim's
    CHECK(run.stats.at("lights_drawn") < 45);
    CHECK(run.stats.at("instances_considered") < 2000);
}

TEST_CASE("lights: without shaders, firelight is still warm and shadows are still dark") {
    const SandboxRun run = run_scene("lights --frames 1 --set count=0 --set hud=off --renderer software");
    CHECK(count_pixels(run, [](Color c) { return c.r > c.b + 40; }) > 15'000);
    CHECK(count_pixels(run, [](Color c) { return c.r + c.g + c.b < 60; }) > 15'000);
}

TEST_CASE("every scene runs empty") {
    for (const std::string scene : {"collision-cells", "render-cells", "parallax"}) {
        CHECK(run_scene(scene + " --frames 2 --set count=0 --set steer=down").stats.at("instances_drawn") >
              0);
    }
}
