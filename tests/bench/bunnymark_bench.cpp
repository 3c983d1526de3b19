// Whole frames of bunnymark: moving, bouncing, drawing and handing the picture to the driver.
#include "bunnymark.hpp"

#include <strata/strata.hpp>

#include <malloc.h>

#include <stdexcept>

namespace bench {
namespace {

using namespace strata;

struct Row {
    std::string name;
    double floor = 1;  // times raylib's speed
    double aim = 1;
    bool rotating = true;
    bool interpolating = false;
    bool by_velocity = false;
    bool geometry_painter = false;
};

// The null driver allocates each vertex buffer anew, so pages that went back to the system would fault again
// in every frame. A real driver pays no such price.
struct KeptPages {
    KeptPages() {
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TRIM_THRESHOLD, 1 << 30);
    }
    KeptPages(const KeptPages&) = delete;
    KeptPages& operator=(const KeptPages&) = delete;
    // glibc has stopped adapting its thresholds, so they are set to where it takes them in a large program.
    ~KeptPages() {
        mallopt(M_MMAP_MAX, 65'536);
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
    }
};

// What a race has besides its contenders.
struct Stage {
    Stage(std::shared_ptr<RaylibWindow> window, bool rotating) : raylib(std::move(window)), model(rotating) {}

    std::shared_ptr<RaylibWindow> raylib;
    Flock model;
    KeptPages kept_pages;
    Screen screen;
    std::shared_ptr<ExpectedPicture> picture = std::make_shared<ExpectedPicture>();
};

struct Bunny {
    Vec2 velocity{};
    double spin = 0;
};

void bounce(Vec2 position, Vec2& velocity) {
    if (position.x < pen_min.x || position.x > pen_max.x) velocity.x = -velocity.x;
    if (position.y < pen_min.y || position.y > pen_max.y) velocity.y = -velocity.y;
}

void add_rules(Layout layout, const Row& row) {
    if (row.by_velocity) {
        layout.on_tick([=](double) {
            layout.each<Velocity>(
                [](Instance it, Velocity& velocity) { bounce(it.position(), velocity.linear); });
        });
    } else if (row.rotating) {
        layout.on_tick([=](double dt) {
            layout.each<Bunny>([=](Instance it, Bunny& bunny) {
                it.move_by(bunny.velocity * dt);
                it.set_angle(it.angle() + bunny.spin * dt);
                bounce(it.position(), bunny.velocity);
            });
        });
    } else {
        layout.on_tick([=](double dt) {
            layout.each<Bunny>([=](Instance it, Bunny& bunny) {
                it.move_by(bunny.velocity * dt);
                bounce(it.position(), bunny.velocity);
            });
        });
    }
}

class StrataBunnies {
public:
    StrataBunnies(std::shared_ptr<Stage> on, const Row& row)
        : stage_(std::move(on)), interpolating_(row.interpolating), renderer_(engine_, stage_->screen.sdl) {
        if (row.geometry_painter) renderer_.set_shaders(Shaders::off);
        const ObjectType type = engine_.define(
            {.name = "bunny",
             .image = engine_.make_image({image_side, image_side}, strip(image_count - 1, 1))});
        const Layer layer = layout_.add_layer({.name = "bunnies"});
        const Flock& flock = stage_->model;
        const double rate = engine_.config().tick_rate;
        bunnies_.reserve(Flock::count);
        for (std::size_t at = 0; at < Flock::count; ++at) {
            const Instance it = bunnies_.emplace_back(
                layer.spawn(type, {flock.x[at], flock.y[at]}, {.angle = flock.angle[at]}));
            const Vec2 velocity = Vec2{flock.speed_x[at], flock.speed_y[at]} * rate;
            if (row.by_velocity) {
                it.add(Velocity{velocity, flock.spin[at] * rate});
            } else {
                it.add(Bunny{velocity, flock.spin[at] * rate});
            }
        }
        add_rules(layout_, row);
        if (interpolating_) engine_.advance(0.5 / rate);  // so each frame has a tick, and lies halfway to it
    }
    StrataBunnies(const StrataBunnies&) = delete;
    StrataBunnies& operator=(const StrataBunnies&) = delete;
    ~StrataBunnies() { stage_->screen.make_current(); }

    std::uint64_t step() {
        stage_->screen.make_current();
        interpolating_ ? engine_.advance(1 / engine_.config().tick_rate) : engine_.tick();
        renderer_.draw(layout_);
        stage_->screen.finish();
        return digest_of(sampled_bunny(++frames_));
    }

    void verify() {
        Flock& model = stage_->model;
        for (; model_frames_ < frames_; ++model_frames_) model.move();
        for (std::size_t at = 0; at < Flock::count; ++at) {
            if (digest_of(at) != bunny_digest(model.x[at], model.y[at], model.angle[at]))
                throw std::runtime_error("Strata's bunny " + std::to_string(at) + " has gone astray");
        }
        if (fills_pixels()) stage_->picture->pixels = stage_->screen.pixels();
    }

private:
    std::uint64_t digest_of(std::size_t at) const {
        return bunny_digest(bunnies_[at].position().x, bunnies_[at].position().y, bunnies_[at].angle());
    }

    std::shared_ptr<Stage> stage_;
    bool interpolating_;
    Engine engine_{{.viewport = Screen::size}};
    Layout layout_ = engine_.add_layout({.name = "race"});
    Renderer renderer_;
    std::vector<Instance> bunnies_;
    std::size_t frames_ = 0;
    std::size_t model_frames_ = 0;
};

#ifdef RAYLIB_IS_INSTALLED
constexpr bool has_raylib = true;
#else
constexpr bool has_raylib = false;
#endif

constexpr const char* pro = "raylib, DrawTexturePro";
constexpr const char* quads = "raylib, rlgl quads";

std::vector<Contender> contenders_of(const Row& row) {
    std::shared_ptr<RaylibWindow> window;
    if constexpr (has_raylib) window = open_raylib();
    const auto stage = std::make_shared<Stage>(window, row.rotating);
    std::vector all{contender<StrataBunnies>("Strata", stage, row)};
    if constexpr (has_raylib) {
        for (const auto& [name, calls] :
             {std::pair{pro, RaylibCalls::draw_texture_pro}, std::pair{quads, RaylibCalls::rlgl_quads}})
            all.push_back(
                raylib_bunnies(name, window, calls, row.rotating, row.interpolating, stage->picture));
    } else {
        all[0].note = [] { return "raylib is left out, since it is not installed"; };
    }
    return all;
}

bool add_row(const Row& row) {
    std::vector<Goal> goals;
    if (has_raylib) goals.push_back({"Strata", row.floor, Goal::times_as_fast, {pro, quads}, row.aim});
    return add_race({.name = "Bunnymark, " + row.name,
                     .contenders = [row] { return contenders_of(row); },
                     .steps_per_turn = 8,
                     .goals = goals,
                     .draws = true});
}

const bool added =
    add_row({.name = "rotating", .floor = 1.5, .aim = 3}) &&
    add_row({.name = "interpolating", .floor = 1.15, .aim = 2.5, .interpolating = true}) &&
    add_row({.name = "Velocity", .floor = 2, .aim = 5, .interpolating = true, .by_velocity = true}) &&
    add_row({.name = "upright", .floor = 2.5, .aim = 5, .rotating = false}) &&
    add_row({.name = "geometry painter", .floor = 0.85, .aim = 1.2, .geometry_painter = true});

}  // namespace
}  // namespace bench
