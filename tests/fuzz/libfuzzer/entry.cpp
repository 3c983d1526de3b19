// libFuzzer's way into the targets. It leaves alone the options that start with two dashes:
//
//     strata_fuzzer --target=NAME [libFuzzer's options] FOLDER_OR_FILE...
//     strata_fuzzer --target=NAME --write-seeds=FOLDER
#include "fuzz/target.hpp"
#include "support/text_files.hpp"

#include <strata/log.hpp>

#include <spdlog/spdlog.h>

#include <ctime>
#include <iostream>
#include <span>

using namespace strata;

namespace {

const fuzz::Target* target = nullptr;

std::string_view option(std::span<char*> arguments, std::string_view prefix) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix)) return argument.substr(prefix.size());
    }
    return {};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(const int* count, char*** values) {
    const std::span arguments(*values, static_cast<std::size_t>(*count));
    for (const fuzz::Target* each : fuzz::targets) {
        if (each->name == option(arguments, "--target=")) target = each;
    }
    if (target == nullptr) {
        std::cerr << "name a target, as in --target=maps\n";
        std::exit(2);
    }
    spdlog::register_logger(std::make_shared<spdlog::logger>(logger_name));  // which writes nowhere
    if (const std::filesystem::path folder = option(arguments, "--write-seeds="); !folder.empty()) {
        for (const auto& [name, input] : target->seeds()) test::write_text(folder / name, input);
        std::exit(0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::clock_t start = std::clock();
    target->run({data, size});
    // An input near a loader's limits stays out of the corpus, where its offspring would take all the time.
    return std::clock() - start > CLOCKS_PER_SEC / 8 ? -1 : 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size, unsigned seed) {
    Random random(seed);
    if (random.chance(0.25)) return LLVMFuzzerMutate(data, size, max_size);
    std::string input(data, size);
    do input = target->mutate(input, random);
    while (random.chance(0.4));
    return input.copy(data, max_size);
}
}
// NOLINTEND(readability-identifier-naming)
