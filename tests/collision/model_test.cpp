// Random scripts: one engine must agree with the model, and every other setup with that engine.
#include "player.hpp"
#include "support/property.hpp"

#include <algorithm>

namespace strata::test {
namespace {

// A step is its seed, so a failing script can shrink by losing steps.
using Script = std::vector<std::uint64_t>;

// Few candidates, since each is played in full.
rc::Seq<Script> without_a_part(const Script& script) {
    const std::ptrdiff_t part = (std::ssize(script) + 5) / 6;
    std::vector<Script> shorter;
    for (std::ptrdiff_t end = std::ssize(script); end > 0; end -= part) {
        Script& rest = shorter.emplace_back(script);
        rest.erase(rest.begin() + std::max<std::ptrdiff_t>(end - part, 0), rest.begin() + end);
    }
    return rc::seq::fromContainer(std::move(shorter));
}

std::vector<Setup> setups() {
    const auto cells = [](Vec2 collision, Vec2 render) {
        return LayoutDef{.name = "", .collision_cell_size = collision, .render_cell_size = render};
    };
    return {
        {.name = "default cells", .render_cells = RenderCells::on, .judged = true},
        {.name = "no cells", .layout = {.name = "", .collision_cells = false}},
        {.name = "lazy cells", .lazy = true},
        {.name = "tiny cells", .layout = cells({1, 3}, {5, 2}), .render_cells = RenderCells::on},
        {.name = "large cells", .layout = cells({4096, 512}, {1024, 4096}), .render_cells = RenderCells::on},
        {.name = "toggled cells",
         .layout = cells({32, 32}, {}),
         .render_cells = RenderCells::automatic,
         .toggles = true}};
}

std::vector<Answer> play(const Scene& scene, const Setup& setup, std::uint64_t start, const Script& script) {
    Player player(scene, setup, start);
    for (const std::uint64_t step : script) player.play(step);
    return player.transcript();
}

void check_scene(const Scene& scene, int runs, std::size_t steps) {
    std::map<std::string, int> hits;
    check_property("engines and the model agree", runs, [&] {
        const auto seed =
            rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
        const std::uint64_t start = *seed;
        const Script script = *rc::gen::shrink(rc::gen::container<Script>(steps, seed), &without_a_part);
        std::vector<Answer> expected;
        for (const Setup& setup : setups()) {
            const std::vector<Answer> answers = play(scene, setup, start, script);
            if (setup.judged) expected = answers;
            if (answers == expected) continue;
            const auto first = std::ranges::mismatch(answers, expected).in1;
            RC_FAIL(setup.name + " differs at " + (first == answers.end() ? "the end" : first->question));
        }
        for (const Answer& answer : expected) hits[answer.question] += answer.values.empty() ? 0 : 1;
    });
    for (const std::string question :
         {"query_point", "query_rect", "query_circle", "nearest", "raycast", "sweep", "first_overlap",
          "Instance::each_overlap", "Layout::each_overlap", "on_collision", "on_separation", "draw_order"}) {
        CHECK_MESSAGE(hits[question] >= runs, question << " found too little for the scripts to prove much");
    }
}

}  // namespace

TEST_CASE("random scripts agree with the model") {
    check_scene({}, 6, 200);
}

TEST_CASE("whole-number scripts agree with the model about touching") {
    check_scene({.whole_numbers = true, .spread = 64, .sprite_size = 24}, 6, 200);
}

TEST_CASE("scripts far from the origin agree with the model") {
    check_scene({.center = {1e9, -3e8}, .spread = 100}, 2, 200);
}

TEST_CASE("scripts beyond the outermost cells agree with the model") {
    check_scene({.whole_numbers = true, .center = {-0x1p40, 0x1p33}, .spread = 64}, 2, 200);
}

TEST_CASE("scripts that begin among still things agree with the model") {
    check_scene({.spread = 100, .population = 90, .starts_still = true}, 1, 300);
}

TEST_CASE("scripts in a stack agree with the model") {
    check_scene({.whole_numbers = true, .spread = 12, .sprite_size = 12, .population = 80}, 1, 200);
}

TEST_CASE("scripts in a crowd agree with the model") {
    check_scene({.spread = 60, .sprite_size = 12, .population = 200}, 1, 200);
}

}  // namespace strata::test
