#include "race.hpp"

#include <benchmark/benchmark.h>
#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>

namespace bench {
namespace {

// What a contender's steps took.
struct Tally {
    double steps = 0;
    double seconds = 0;
    double worst = 0;
    double allocations = 0;
    double growth = 0;            // of the heap, in bytes
    std::vector<double> turns{};  // for each, the mean processor time of its steps

    double mean() const { return seconds / steps; }
    // Of whole turns, so that work which a contender does only in some steps still counts.
    double median() const {
        std::vector<double> sorted = turns;
        std::ranges::sort(sorted);
        return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
    }
};

struct Result {
    std::string race;
    std::string contender;
    Tally tally;
    double ratio = 0;
    double bytes = 0;
    std::vector<std::string> notes{};
};

// The rows of the latest race, until they are printed.
std::vector<Result>& results() {
    static std::vector<Result> all;
    return all;
}

bool any_failed = false;
bool compares_pictures = false;

// Unlike a clock, this stands still while another program has the core.
double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

std::uint64_t take_turn(const Contender& contender, int steps, Tally& tally) {
    std::uint64_t digest = 0;
    const double held = heap_in_use();
    const double counted_before = tally.seconds;
    const double thread_before = thread_seconds();
    for (int step = 0; step < steps; ++step) {
        const std::uint64_t allocated = allocation_count();
        const auto start = std::chrono::steady_clock::now();
        const std::uint64_t answer = contender.step();
        const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
        const double seconds = contender.seconds ? contender.seconds() : whole.count();
        ++tally.steps;
        tally.seconds += seconds;
        tally.worst = std::max(tally.worst, seconds);
        tally.allocations += static_cast<double>(allocation_count() - allocated);
        digest = mix(digest, answer);
    }
    const double turn = contender.seconds ? tally.seconds - counted_before : thread_seconds() - thread_before;
    tally.growth += heap_in_use() - held;
    tally.turns.push_back(turn / steps);
    if (contender.verify) contender.verify();
    return digest;
}

// One turn each. Throws if an answer differs from the first contender's.
void run_round(const Race& race, const std::vector<Contender>& contenders, std::vector<Tally>& tallies) {
    const std::uint64_t expected = take_turn(contenders[0], race.steps_per_turn, tallies[0]);
    for (std::size_t at = 1; at < contenders.size(); ++at) {
        if (take_turn(contenders[at], race.steps_per_turn, tallies[at]) != expected) {
            throw std::runtime_error(contenders[at].name + " disagrees with " + contenders[0].name);
        }
    }
}

Result& result_of(const std::string& contender) {
    const auto found = std::ranges::find(results(), contender, &Result::contender);
    if (found == results().end()) throw std::runtime_error("no contender is called " + contender);
    return *found;
}

void note_goal(const Goal& goal) {
    Result& rival = result_of(
        std::ranges::min(goal.rivals, {}, [](const std::string& name) { return result_of(name).ratio; }));
    const double time = result_of(goal.contender).ratio / rival.ratio;
    const bool faster = goal.bound == Goal::times_as_fast;
    const bool met = faster ? 1 / time >= goal.ratio : time <= goal.ratio;
    const std::string measured = faster ? fmt::format("is {:.2f}x as fast, goal at least", 1 / time)
                                        : fmt::format("takes {:.2f}x the time, goal at most", time);
    const std::string aim = goal.aim > 0 ? fmt::format(" (aim {}x)", goal.aim) : "";
    rival.notes.push_back(
        fmt::format("\"{}\" {} {}x{}{}", goal.contender, measured, goal.ratio, aim, met ? "" : ": SHORT"));
}

void run_race(benchmark::State& state, const Race& race) {
    const std::vector<Contender> contenders = race.contenders();
    std::vector<Tally> tallies(contenders.size());
    run_round(race, contenders, tallies);  // not counted: it builds indices and fills caches
    for (Tally& tally : tallies) tally = {.growth = tally.growth};
    for ([[maybe_unused]] auto round : state) run_round(race, contenders, tallies);

    for (std::size_t at = 0; at < contenders.size(); ++at) {
        const Contender& contender = contenders[at];
        const Tally& tally = tallies[at];
        results().push_back({race.name, contender.name, tally, tally.median() / tallies[0].median(),
                             contender.bytes + tally.growth});
        if (contender.note) results().back().notes.push_back(contender.note());
        state.counters[contender.name] = tally.median();
    }
    for (const Goal& goal : race.goals) note_goal(goal);
}

void compare_pictures(benchmark::State& state, Race race) {
    race.steps_per_turn = 3;
    if (race.draws) {
        const std::vector<Contender> contenders = race.contenders();
        std::vector<Tally> tallies(contenders.size());
        run_round(race, contenders, tallies);
        fmt::print(stderr, "{}: {} pictures agree\n", race.name, contenders.size());
    }
    while (state.KeepRunning()) continue;
}

// The table stands in for Google Benchmark's own lines. `--benchmark_out` still writes its files.
class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override {
        if (compares_pictures) return true;
        PrintBasicContext(&GetErrorStream(), context);
        fmt::print("\n| {:<36} | {:<34} | {:>9} | {:>9} | {:>9} | {:>7} | {:>9} | {:>11} | Notes |\n", "Work",
                   "Contender", "Median ms", "Mean ms", "Worst ms", "Time", "Heap MB", "C++ allocs");
        fmt::print("|{0:-<38}|{0:-<36}|{1:->11}|{1:->11}|{1:->11}|{1:->9}|{1:->11}|{1:->13}|---|\n", "", ":");
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.error_occurred)
                fmt::print("| {} failed: {}\n", run.run_name.function_name, run.error_message);
        }
        std::string_view race;
        for (const Result& row : results()) {
            const Tally& tally = row.tally;
            fmt::print(
                "| {:<36} | {:<34} | {:9.4f} | {:9.4f} | {:9.4f} | {:6.2f}x | {:9.2f} | {:11.5g} | {} |\n",
                race == row.race ? "" : row.race, row.contender, tally.median() * 1e3, tally.mean() * 1e3,
                tally.worst * 1e3, row.ratio, row.bytes / 1e6, tally.allocations / tally.steps,
                fmt::join(row.notes, "; "));
            race = row.race;
        }
        results().clear();
        std::fflush(stdout);
    }
};

}  // namespace

bool fills_pixels() {
    return compares_pictures;
}

bool add_race(Race race) {
    const std::string name = race.name;
    const int rounds = race.rounds;
    const auto run = [race = std::move(race)](benchmark::State& state) {
        try {
            compares_pictures ? compare_pictures(state, race) : run_race(state, race);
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
    bench::compares_pictures = argc == 2 && std::string_view(argv[1]) == "--pictures";
    setenv("GALLIUM_NOOP", bench::fills_pixels() ? "0" : "1", 1);  // Mesa reads it once, when it starts
    // With a thread of its own, the null driver hides its share of the work, and crashes in glBufferSubData.
    setenv("GALLIUM_THREAD", "0", 1);
    if (!bench::compares_pictures && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    bench::TableReporter reporter;
    const std::size_t count = benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    return bench::any_failed || count == 0 ? 1 : 0;
}
