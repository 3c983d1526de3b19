// What the size of a streamed world costs, apart from its list of parts.
#include "screen.hpp"
#include "world_files.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <spdlog/fmt/fmt.h>

#include <chrono>
#include <thread>

namespace bench {
namespace {

using namespace strata;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Patrol {
    void fields(Archive& archive) { archive("angle", angle); }

    double angle = 0;
};

// The hero circles the middle at 600 pixels a second, and fells the trees on the way. Slimes walk about.
class StreamedGame {
public:
    StreamedGame(SharedScreen on, const WorldFiles& files) : screen_(std::move(on)) {
        const std::vector<ObjectType> sprites = define_sprites(engine_, {0, 0});
        const ObjectType tree = engine_.define({.name = "tree", .image = sprites[0].definition().image});
        engine_.define({.name = "slime",
                        .image = sprites[1].definition().image,
                        .components = {TopDown{.read_input = false}, Patrol{}, SleepWhenFar{}}});
        register_component<Patrol>(engine_, "Patrol");
        layout_.on_collision(sprites[2], tree, [](Instance, Instance felled) { felled.destroy(); });

        const double heap = heap_in_use();
        const Clock::time_point start = Clock::now();
        define_stream(engine_, "world", files.path(), {.levels = {.solid_layers = {"walls"}}});
        list_seconds = seconds_since(start);
        list_bytes = heap_in_use() - heap;

        add_stream(layout_, "world");
        const Instance hero = layout_.add_layer({.name = "things"}).spawn(sprites[2], {radius, 0});
        hero.add(CameraFollow{});
        layout_.on_tick([this, hero](double dt) {
            hero.set_position(heading(layout_.time() * 600 / radius * 57.3) * radius);
            layout_.each<Patrol, TopDown>([dt](Instance, Patrol& patrol, TopDown& body) {
                body.steer = heading(patrol.angle += 40 * dt) * 0.3;
            });
        });
    }

    // By the wall clock, so that waiting for the reader counts.
    std::uint64_t frame() {
        const Clock::time_point start = Clock::now();
        engine_.tick();
        renderer_.draw(layout_);
        const std::uint64_t picture = screen_->finish();
        frame_seconds = seconds_since(start);
        return mix(layout_.count(Filter::all()), picture);
    }
    std::size_t save_size() { return take_snapshot(engine_).bytes().size(); }

    static constexpr double radius = 2400;
    double list_seconds = 0, list_bytes = 0, frame_seconds = 0;

private:
    SharedScreen screen_;
    Engine engine_{{.viewport = Screen::size}};
    Layout layout_ = engine_.add_layout({.name = "race"});
    Renderer renderer_{engine_, screen_->sdl};
};

class FirstFrame {
public:
    FirstFrame(SharedScreen screen, Editor editor, int side)
        : screen_(std::move(screen)), files_(editor, side) {}

    std::uint64_t step() {
        StreamedGame game(screen_, files_);
        const std::uint64_t digest = game.frame();
        seconds_ = game.frame_seconds;
        note_ = fmt::format("the list of parts takes {:.1f} ms and {:.2f} MB", game.list_seconds * 1e3,
                            game.list_bytes / 1e6);
        return digest;
    }
    double seconds() const { return seconds_; }
    std::string note() const { return note_; }

private:
    SharedScreen screen_;
    WorldFiles files_;
    double seconds_ = 0;
    std::string note_;
};

// It walks one round by itself first, since memory can be weighed only while no other takes any.
class Walk {
public:
    Walk(SharedScreen screen, Editor editor, int side)
        : files_(editor, side), game_(std::move(screen), files_) {
        const double before = heap_in_use();
        for (int frame = 0; frame < 1500; ++frame) step();
        note_ = fmt::format("after one round {:.2f} MB held, and {} bytes in a snapshot",
                            (heap_in_use() - before) / 1e6, game_.save_size());
    }

    // A game leaves the reader the rest of each 60th of a second. This leaves it a millisecond.
    std::uint64_t step() {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return game_.frame();
    }
    double seconds() const { return game_.frame_seconds; }
    std::string note() const { return note_; }

private:
    WorldFiles files_;
    StreamedGame game_;
    std::string note_;
};

template <class Runner> bool add_stream_race(const std::string& name, Editor editor, int rounds, int steps) {
    const auto both_sizes = [editor] {
        const SharedScreen screen = std::make_shared<const Screen>();
        return std::vector{contender<Runner>("100 parts", screen, editor, 10),
                           contender<Runner>("10,000 parts", screen, editor, 100)};
    };
    return add_race({.name = name,
                     .contenders = both_sizes,
                     .rounds = rounds,
                     .steps_per_turn = steps,
                     .goals = {{"10,000 parts", 1.3, Goal::times_the_time, {"100 parts"}}},
                     .draws = std::is_same_v<Runner, FirstFrame>});
}

const bool added = add_stream_race<FirstFrame>("Streamed Tiled world: first frame", Editor::tiled, 9, 1) &&
                   add_stream_race<Walk>("Streamed Tiled world: walk", Editor::tiled, 6, 250) &&
                   add_stream_race<FirstFrame>("Streamed LDtk world: first frame", Editor::ldtk, 9, 1) &&
                   add_stream_race<Walk>("Streamed LDtk world: walk", Editor::ldtk, 6, 250);

}  // namespace
}  // namespace bench
