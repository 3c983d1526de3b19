// The sandbox's `survivors`, playing itself with 5,000 enemies and 5,000 bullets.
#include "games/game.hpp"
#include "games/survivors/progress.hpp"
#include "screen.hpp"

#include <chrono>
#include <stdexcept>

namespace bench {
namespace {

using namespace strata;

constexpr std::size_t count = 5000;

class Survivors {
public:
    explicit Survivors(SharedScreen on) : screen_(std::move(on)), renderer_(engine_, screen_->sdl) {
        // The horde starts evenly spread. It costs more once it has closed in.
        while (game_->layout().time() < 15) step();
        frames_ = allocating_frames_ = 0;
    }

    std::uint64_t step() {
        const std::uint64_t allocated = allocation_count();
        const auto start = std::chrono::steady_clock::now();
        engine_.tick();
        const std::chrono::duration<double> ticking = std::chrono::steady_clock::now() - start;
        renderer_.draw(game_->layout());
        seconds_ = ticking.count() + game_->layout().timings().batching;
        screen_->finish();
        ++frames_;
        allocating_frames_ += allocation_count() != allocated;
        return verify();
    }
    // Of the last step's tick and batches, which leaves out SDL and the graphics driver.
    double own_seconds() const { return seconds_; }
    // The game's own allocations count too.
    std::string note() const {
        return std::to_string(frames_ - allocating_frames_) + " of " + std::to_string(frames_) +
               " frames allocate nothing";
    }

private:
    // A menu would stop the game, and make the tick cheap.
    std::uint64_t verify() {
        const Layout layout = game_->layout();
        const auto& cast = engine_.state<sandbox::survivors::Cast>();
        if (layout.count(cast.horde) != count || layout.count(cast.shots) != count)
            throw std::runtime_error("the counts do not hold");
        if (layout.time() <= std::exchange(time_, layout.time()))
            throw std::runtime_error("the game stands still");
        return static_cast<std::uint64_t>(layout.state<sandbox::survivors::Progress>().kills);
    }

    SharedScreen screen_;
    Engine engine_;
    Audio audio_{engine_, {.silent = true}};
    std::unique_ptr<sandbox::Game> game_ = sandbox::start_survivors(
        {.engine = engine_, .audio = audio_, .assets = GAME_ASSETS, .autoplay = true, .count = count});
    Renderer renderer_;
    double time_ = 0;
    double seconds_ = 0;
    int frames_ = 0;
    int allocating_frames_ = 0;
};

std::vector<Contender> two_clocks() {
    const SharedScreen shared = std::make_shared<const Screen>();
    const double before = heap_in_use();
    const auto game = std::make_shared<Survivors>(shared);
    Contender own{.name = "A tick and its batches",
                  .step = [game] { return game->step(); },
                  .bytes = heap_in_use() - before,
                  .seconds = [game] { return game->own_seconds(); }};
    return {std::move(own), contender<Survivors>("The same, handed to SDL", shared)};
}

const bool added = add_race({"Survivors, 5,000 and 5,000", two_clocks, 10, 60});

}  // namespace
}  // namespace bench
