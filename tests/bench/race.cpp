#include "race.hpp"

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <chrono>
#include <numeric>

namespace bench {
namespace {

struct Result {
    std::string race;
    std::string contender;
    double mean = 0;
    double worst = 0;
    double ratio = 0;
    double bytes = 0;
};

std::vector<Result>& results() {
    static std::vector<Result> all;
    return all;
}

bool any_failed = false;

// Runs one turn, and appends each step's seconds.
std::uint64_t take_turn(const Contender& contender, int steps, std::vector<double>& seconds) {
    std::uint64_t digest = 0;
    for (int step = 0; step < steps; ++step) {
        const auto start = std::chrono::steady_clock::now();
        const std::uint64_t answer = contender.step();
        const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
        seconds.push_back(contender.seconds ? contender.seconds() : whole.count());
        digest = mix(digest, answer);
    }
    return digest;
}

// One turn each. Throws if an answer differs from the first contender's.
void run_round(const Race& race, const std::vector<Contender>& contenders,
               std::vector<std::vector<double>>& seconds) {
    const std::uint64_t expected = take_turn(contenders[0], race.steps_per_turn, seconds[0]);
    for (std::size_t at = 1; at < contenders.size(); ++at) {
        if (take_turn(contenders[at], race.steps_per_turn, seconds[at]) != expected) {
            throw std::runtime_error(contenders[at].name + " disagrees with " + contenders[0].name);
        }
    }
}

void run_race(benchmark::State& state, const Race& race) {
    const std::vector<Contender> contenders = race.contenders();
    std::vector<std::vector<double>> seconds(contenders.size());
    run_round(race, contenders, seconds);  // not counted: it builds indices and fills caches
    for (std::vector<double>& times : seconds) times.clear();
    for ([[maybe_unused]] auto round : state) run_round(race, contenders, seconds);

    const auto mean = [](const std::vector<double>& times) {
        return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
    };
    for (std::size_t at = 0; at < contenders.size(); ++at) {
        results().push_back({race.name, contenders[at].name, mean(seconds[at]), std::ranges::max(seconds[at]),
                             mean(seconds[at]) / mean(seconds[0]), contenders[at].bytes});
        state.counters[contenders[at].name] = mean(seconds[at]);
    }
}

// The table stands in for Google Benchmark's own lines. `--benchmark_out` still writes its files.
class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override {
        PrintBasicContext(&GetErrorStream(), context);
        fmt::print("\n| {:<34} | {:<34} | {:>9} | {:>9} | {:>6} | {:>9} |\n", "Work", "Contender", "Mean ms",
                   "Worst ms", "Time", "Set-up MB");
        fmt::print("|{:-<36}|{:-<36}|{:->11}|{:->11}|{:->8}|{:->11}|\n", "", "", ":", ":", ":", ":");
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.error_occurred)
                fmt::print("| {} failed: {}\n", run.run_name.function_name, run.error_message);
        }
        std::string_view race;
        for (const Result& row : results()) {
            fmt::print("| {:<34} | {:<34} | {:9.4f} | {:9.4f} | {:5.2f}x | {:9.2f} |\n",
                       race == row.race ? "" : row.race, row.contender, row.mean * 1e3, row.worst * 1e3,
                       row.ratio, row.bytes / 1e6);
            race = row.race;
        }
        results().clear();
        std::fflush(stdout);
    }
};

}  // namespace

double heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

bool add_race(Race race) {
    const std::string name = race.name;
    const int rounds = race.rounds;
    const auto run = [race = std::move(race)](benchmark::State& state) {
        try {
            run_race(state, race);
        } catch (const std::exception& error) {
            any_failed = true;
            state.SkipWithError(error.what());
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(rounds);
    return true;
}

}  // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    bench::TableReporter reporter;
    const std::size_t count = benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    return bench::any_failed || count == 0 ? 1 : 0;
}
