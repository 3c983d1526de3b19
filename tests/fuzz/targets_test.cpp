// Keeps the targets working without libFuzzer.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "support/checks.hpp"
#include "support/log_capture.hpp"

namespace strata::fuzz {
namespace {

TEST_CASE("each fuzz target loads and uses its seeds, and refuses what is no file of its kind") {
    const test::LogCapture quiet;
    for (const Target* target : targets) {
        CAPTURE(target->name);
        const Seeds seeds = target->seeds();
        CHECK(seeds.size() >= 2);
        exercises = {};
        for (const auto& seed : seeds) {
            CAPTURE(seed.first);
            CHECK(target->run(seed.second));
            CHECK(exercises.refused_steps == 0);
            CHECK(!target->run(std::string_view(seed.second).substr(0, 40)));
        }
        CHECK((exercises.loaded_again > 0) ==
              (target != &settings && target != &images && target != &sounds));
    }
}

TEST_CASE("most of a target's own mutations change a seed, and many still load") {
    const test::LogCapture quiet;
    for (const Target* target : targets) {
        CAPTURE(target->name);
        Seeds seeds = target->seeds();
        std::erase_if(seeds, [](const auto& each) { return is_packed(each.second); });
        const std::string& seed =
            std::ranges::min_element(seeds, {}, [](const auto& each) { return each.second.size(); })->second;
        Random random(1);
        int changed = 0, loaded = 0;
        for (int round = 0; round < 20; ++round) {
            const std::string input = target->mutate(seed, random);
            changed += input != seed;
            loaded += input != seed && target->run(input);
        }
        CHECK(changed >= 10);
        CHECK(loaded >= 3);
    }
}

TEST_CASE("a packed file that was changed gets past its checksum") {
    const std::string whole = project_file("tests/formats/fixtures/walk-v1.replay");
    std::string broken = whole;
    broken[29] ^= 1;
    CHECK(with_right_checksum(broken) == whole);
    CHECK(replays.run(broken));
}

TEST_CASE("a fuzzed file cannot name one outside the scratch folder") {
    for (const std::string_view file :
         {R"({"image": "/a.png"})", R"([{"a": ["b/../../a.png"]}])", R"({"image": "\u002e\u002e/a.png"})",
          R"({"image": "\\a.png"})", R"({"image": "c:a.png"})", R"(<a><b c="1" d="&#47;a.png"/></a>)",
          "{\"data\": \"\n\", \"image\": \"/a.png\"}", "a.png\nsize:1,1\n\n /a.png"}) {
        CAPTURE(file);
        CHECK(may_lead_outside(file));
        CHECK(!Bundle("=== map.json\n" + std::string(file)));
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string_view("<a b='../c'/>")) utf16 += {letter, '\0'};
    CHECK(may_lead_outside(utf16));
    CHECK(!Bundle("=== ../map.json\n{}"));
    CHECK(Bundle("=== map.tmx\n<a b='art/c.png'/>").first() == scratch_file("map.tmx"));
}

}  // namespace
}  // namespace strata::fuzz
