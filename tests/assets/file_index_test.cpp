#include "assets/file_index.hpp"
#include "support/checks.hpp"
#include "support/text_files.hpp"

#include <strata/folders.hpp>

#include <random>

namespace strata::test {

TEST_CASE("finding every saved file looks at each loaded one a fixed number of times") {
    using Naming = std::string (*)(std::uint32_t);
    const Naming unnamed = [](std::uint32_t) { return std::string(); };
    const Naming one_name = [](std::uint32_t) { return std::string("/game/map.png"); };
    const Naming in_folders = [](std::uint32_t at) { return "/game/" + std::to_string(at) + "/map.png"; };
    const Naming moved = [](std::uint32_t at) { return "/moved/" + std::to_string(at) + "/map.png"; };
    const Naming renamed = [](std::uint32_t at) { return "/game/" + std::to_string(at) + ".png"; };
    for (const auto& [then, now] : {std::pair(unnamed, unnamed), std::pair(one_name, one_name),
                                    std::pair(in_folders, moved), std::pair(in_folders, renamed)}) {
        for (const std::uint32_t count : {100U, 1000U}) {
            detail::FileIndex saver("image"), loader("image");
            for (std::uint32_t at = 0; at < count; ++at) {
                saver.enter(at, {then(at)});
                loader.enter(at, {now(count - 1 - at)});
            }
            std::uint32_t looks = 0, right = 0;
            const auto digest_of = [&](std::uint32_t asset) {
                ++looks;
                return std::uint64_t{count - 1 - asset};
            };
            for (std::uint32_t at = 0; at < count; ++at)
                right += loader.find(saver.name(at, at), digest_of) == count - 1 - at ? 1U : 0U;
            CHECK(right == count);
            CHECK(looks <= count);
        }
    }
}

TEST_CASE("a file that still lies with the program is not taken for another of its name") {
    const std::string name = "strata-test-" + std::to_string(std::random_device{}()) + ".png";
    detail::FileIndex saver("image"), loader("image");
    saver.enter(0, {program_folder() / name});
    loader.enter(0, {program_folder() / "menu" / name});
    const detail::SavedFile saved = saver.name(0, 1);
    CHECK(saved.path == name);
    const auto other_pixels = [](std::uint32_t) { return std::uint64_t{2}; };
    write_text(program_folder() / name, "");
    CHECK_ERROR(not_found, "is another file", loader.find(saved, other_pixels));
    std::filesystem::remove(program_folder() / name);
    CHECK(loader.find(saved, other_pixels) == 0);
}

TEST_CASE("a missing file is not chosen from several with its contents") {
    detail::FileIndex saver("image"), loader("image");
    saver.enter(0, {"/game/hero.png"});
    loader.enter(0, {"/game/knight.png"});
    loader.enter(1, {"/game/squire.png"});
    const auto same_pixels = [](std::uint32_t) { return std::uint64_t{1}; };
    CHECK_ERROR(not_found, "several files have the same contents",
                loader.find(saver.name(0, 1), same_pixels));
}

}  // namespace strata::test
