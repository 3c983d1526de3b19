#include "sandbox/run_sandbox.hpp"

#include "support/checks.hpp"
#include "support/shell.hpp"

#include <strata/engine.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace strata::test {
namespace {

std::string quoted_path(const std::string& name) {
    return '"' + scratch_path(name) + '"';
}

std::string read_text(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(scratch_path(name)).rdbuf();
    return text.str();
}

}  // namespace

std::string scratch_path(const std::string& name) {
    return SANDBOX_SCRATCH "/" + name;
}

SandboxRun run_sandbox(const std::string& arguments) {
    std::filesystem::remove_all(SANDBOX_SCRATCH);
    std::filesystem::create_directories(SANDBOX_SCRATCH);
    const std::string command =
        "\"" SANDBOX_PROGRAM "\" " + arguments + " >" + quoted_path("output") + " 2>" + quoted_path("errors");
    return {shell_succeeds(command), read_text("output"), read_text("errors")};
}

SandboxRun run_scene(const std::string& arguments) {
    SandboxRun run = run_sandbox(arguments + " --headless --stats " + quoted_path("stats.json") +
                                 " --screenshot " + quoted_path("frame.png"));
    REQUIRE_MESSAGE(run.succeeded, arguments << ": " << run.errors);
    nlohmann::json::parse(read_text("stats.json")).get_to(run.stats);

    Engine engine;
    const Image frame = engine.load_image(scratch_path("frame.png"));
    const glm::ivec2 size = frame.size();
    run.width = size.x;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) run.pixels.push_back(frame.pixel({x, y}));
    }
    return run;
}

}  // namespace strata::test
