#include "files/commands.hpp"
#include "options.hpp"
#include "play.hpp"
#include "scene.hpp"

#include <strata/packaged.hpp>

#include <spdlog/fmt/fmt.h>

#include <exception>

namespace sandbox {
namespace {

void list_settings(const std::vector<SettingDef>& settings) {
    for (const SettingDef& setting : settings) {
        const std::string limit = setting.most > 0 ? fmt::format(" (up to {})", setting.most) : "";
        fmt::print("    {:<16}{}{}\n", fmt::format("{}={}", setting.key, setting.initial), setting.help,
                   limit);
    }
}

void list_scenes() {
    for (const SceneDef& scene : scenes()) {
        fmt::print("{:<20}{}\n", scene.name, scene.summary);
        list_settings(scene.settings);
    }
    fmt::print("\nEvery scene also takes:\n");
    list_settings(common_settings());
    fmt::print("\nEvery scene but the games also takes:\n");
    list_settings(exhibit_settings());
}

}  // namespace
}  // namespace sandbox

int main(int argc, char** argv) {
    try {
        sandbox::Options options;
        if (const std::optional<int> exit_code = sandbox::parse_options(argc, argv, options))
            return *exit_code;
        if (options.command == sandbox::Command::render) {
            sandbox::render_file(options);
        } else if (options.command == sandbox::Command::view) {
            sandbox::view_file(options);
        } else if (options.list) {
            sandbox::list_scenes();
        } else {
            sandbox::play(options);
        }
        return 0;
    } catch (const std::exception& error) {
        if (strata::is_packaged()) throw;  // to the player's dialog and log
        fmt::print(stderr, "strata_sandbox: {}\n", error.what());
        return 1;
    }
}
