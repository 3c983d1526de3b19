#include "base/files.hpp"
#include "base/replace_file.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <atomic>
#include <thread>

namespace strata::detail {
namespace {

TEST_CASE("a write clears stale temporaries, and no other file") {
    const test::ScratchDir dir;
    const std::pair<const char*, bool> files_and_whether_they_stay[] = {
        {"17.strata-tmp", false},  {"a.save.4021.tmp", false}, {"b.save.4021.tmp", true},
        {"a.save.mine.tmp", true}, {"a.save..tmp", true},      {"a.save.1", true}};
    for (const auto& [name, stays] : files_and_whether_they_stay) {
        test::write_text(dir / name, "half");
        last_write_time(dir / name, last_write_time(dir / name) - std::chrono::hours(1));
    }
    replace_file(dir / "a.save", "whole", "it");
    for (const auto& file : files_and_whether_they_stay)
        CHECK_MESSAGE(exists(dir / file.first) == file.second, file.first);
}

#ifndef _WIN32
TEST_CASE("writers of one file spare each other's temporaries, and a reader gets one whole version") {
    const test::ScratchDir dir;
    const std::string versions[] = {std::string(10, 'a'), std::string(100'000, 'b')};
    replace_file(dir / "slot", versions[0], "it");
    std::atomic<int> writing = 2, failures = 0;
    const auto attempt = [&](const auto& fn) {
        try {
            fn();
        } catch (const Error&) {
            ++failures;
        }
    };
    const auto write = [&](const std::string& bytes) {
        for (int count = 0; count < 100; ++count) attempt([&] { replace_file(dir / "slot", bytes, "it"); });
        --writing;
    };
    std::thread first(write, versions[0]), second(write, versions[1]);
    while (writing > 0) {
        attempt([&] {
            const std::string found = read_bytes(dir / "slot", "it", mebibyte);
            if (found != versions[0] && found != versions[1]) ++failures;
        });
    }
    first.join();
    second.join();
    CHECK(failures == 0);
    CHECK(std::distance(std::filesystem::directory_iterator(dir / "."), {}) == 1);
}
#endif

}  // namespace
}  // namespace strata::detail
