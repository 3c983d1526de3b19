#include "sandbox/run_sandbox.hpp"
#include "support/checks.hpp"

#include <filesystem>

using namespace strata::test;

namespace {

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

void check_refused(const std::string& arguments, const std::string& cause) {
    const SandboxRun run = run_sandbox("--headless " + arguments);
    INFO(arguments, " printed ", run.errors);
    CHECK_FALSE(run.succeeded);
    CHECK(mentions(run.errors, "strata_sandbox: "));
    CHECK(mentions(run.errors, cause));
}

}  // namespace

TEST_CASE("--help names every flag") {
    const SandboxRun run = run_sandbox("--help");
    CHECK(run.succeeded);
    for (const std::string flag :
         {"SCENE", "--list", "--headless", "--frames N", "--screenshot PNG", "--stats JSON", "--seed N",
          "--renderer NAME", "--set KEY=VALUE", "--record FILE", "--replay FILE", "--hash-interval N"}) {
        CHECK_MESSAGE(mentions(run.output, flag), flag);
    }
}

TEST_CASE("--list names every scene and setting") {
    const SandboxRun run = run_sandbox("--list");
    CHECK(run.succeeded);
    for (const std::string part : {"collision-cells", "render-cells", "parallax", "bunnymark", "count=30000",
                                   "cells=on", "(up to 2000)"}) {
        CHECK_MESSAGE(mentions(run.output, part), part);
    }
}

TEST_CASE("a bad flag or scene is refused by name") {
    check_refused("--fast", "--fast");
    check_refused("paralax", "unknown scene \"paralax\"; the scenes are ");
    check_refused("\"{}\"", "unknown scene \"{}\"");
    check_refused("parallax render-cells", "render-cells");
    check_refused("--renderer chalk", "chalk");
    check_refused("--frames", "--frames");
    for (const std::string number : {"0", "-1", "1.5", "ten", "99999999999999999999"}) {
        check_refused("--frames=" + number, "--frames must be a whole number from 1 to");
    }
    check_refused("--seed=-1", "--seed must be a whole number");
}

TEST_CASE("what only a scene takes is refused beside a command for a file") {
    for (const std::string flags : {"boxes", "--list", "--set cells=off", "--seed 1", "--stats stats.json",
                                    "--record run.replay", "--replay run.replay"}) {
        check_refused(flags + " view map.tmx", "view excludes");
    }
}

TEST_CASE("a bad setting is refused by name") {
    check_refused("--set cells", "--set takes KEY=VALUE, but got \"cells\"");
    check_refused("parallax --set cell=off", "unknown setting \"cell\"; this scene takes count, cells");
    check_refused("--set cells=maybe", "cells must be on or off, but is \"maybe\"");
    check_refused("parallax --set grid=", "grid must be off or collision or render");
    for (const std::string count : {"", "-5", "1e3", "12x", "1000001"}) {
        check_refused("collision-cells --set count=" + count,
                      "count must be a whole number from 0 to 1000000, but is \"" + count + '"');
    }
    for (const std::string count : {"-1", "2001"})
        check_refused("tactics --set count=" + count, "count must be a whole number from 0 to 2000,");
    check_refused("survivors --set count=-1", "count must be a whole number from 0 to 100000,");
}

TEST_CASE("an output that cannot be written is an error") {
    for (const std::string flag : {"--stats", "--screenshot"}) {
        check_refused(flag + " \"" + scratch_path("missing/file") + '"', "there is no folder");
        check_refused(flag + " \"" + scratch_path(".") + '"', "it is a folder");
        if (std::filesystem::exists("/dev/full"))
            check_refused("--frames 1 " + flag + " /dev/full", "/dev/full");
    }
}

TEST_CASE("a setting may come before the scene, and the last value wins") {
    const SandboxRun run =
        run_scene("--set count=1 --set count=7 collision-cells --frames 1 --set cells=off");
    CHECK(mentions(run.output, "collision cells off: 21 checks"));
    CHECK(mentions(run.output, "Saved the screenshot to " + scratch_path("frame.png")));
}
