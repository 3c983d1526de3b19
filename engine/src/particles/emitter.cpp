#include "base/check.hpp"
#include "geometry/vector.hpp"
#include "particles/emitter_def.hpp"
#include "runtime/tick_order.hpp"

#include <strata/canvas.hpp>
#include <strata/layout.hpp>
#include <strata/particles.hpp>
#include <strata/portable_math.hpp>
#include <strata/random.hpp>

#include <numbers>

namespace strata {

using namespace detail;

namespace {

// So that sixty ticks of a sixtieth add up to one, whichever way each was rounded.
constexpr double rounding = 1e-9;

// Solves v' = gravity - drag * v exactly, so that a path does not depend on the tick rate.
struct Flight {
    double kept, reach;
    Vec2 fall, gain;

    Flight(const ParticleEmitterDef& def, double seconds) {
        const double slowing = def.drag * seconds;
        const bool free = slowing < 1e-7;
        kept = portable::exp(-slowing);
        reach = free ? seconds : -portable::expm1(-slowing) / def.drag;
        fall = def.gravity * (free ? seconds * seconds / 2 : (seconds - reach) / def.drag);
        gain = def.gravity * reach;
    }

    void move(Vec2& position, Vec2& velocity) const {
        position += velocity * reach + fall;
        velocity = velocity * kept + gain;
    }
};

double pick(Random& random, RandomRange range) {
    return range.min == range.max ? range.min : random.uniform(range.min, range.max);
}

std::uint8_t channel(double value) {
    return static_cast<std::uint8_t>((static_cast<int>(value * 2) + 1) / 2);
}

Color mixed(Color a, Color b, double share) {
    const auto mix = [share](double from, double to) { return channel(blend(from, to, share)); };
    return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

Color faded(Color color, double opacity) {
    return {color.r, color.g, color.b, channel(color.a * opacity)};
}

}  // namespace

// How the instance's pose acts on new particles. Those that follow are posed when they are drawn instead.
struct ParticleEmitter::SpawnPose {
    Random& random;
    Vec2 position{};
    Vec2 stretch{1, 1};
    double angle = 0;
    Vec2 axis{1, 0};

    SpawnPose(Instance instance, bool follow) : random(instance.layout().random()) {
        if (follow) return;
        position = instance.position();
        stretch = instance.scale() * (1.0 - 2.0 * Vec2{instance.flip()});
        angle = instance.angle();
        axis = heading(angle);
    }

    Vec2 posed(Vec2 vector) const { return turn(vector * stretch, axis); }
};

ParticleEmitter::ParticleEmitter(const ParticleEmitterDef& def) {
    const ApiCall call;
    def_ = checked(def);
    waiting_ = static_cast<std::size_t>(def.burst);
}

void ParticleEmitter::set_definition(const ParticleEmitterDef& def) {
    const ApiCall call;
    if (checked(def).follow != def_.follow) clear();
    def_ = def;
    wake();
}

void ParticleEmitter::set_rate(double rate) {
    const ApiCall call;
    ParticleEmitterDef def = def_;
    def.rate = rate;
    set_definition(def);
}

void ParticleEmitter::set_emitting(bool emitting) {
    if (emitting && !emitting_) elapsed_ = 0;
    emitting_ = emitting;
    wake();
}

void ParticleEmitter::burst(int count) {
    const ApiCall call;
    const auto wanted = static_cast<std::size_t>(not_negative(count, "a burst's count"));
    if (!instance()) {
        waiting_ += wanted;
        return;
    }
    const SpawnPose pose{instance(), def_.follow};
    for (std::size_t left = std::min(wanted, room()); left > 0; --left) emit(pose, pose.position, 0);
    bounds_changed();
    wake();
}

void ParticleEmitter::clear() {
    particles_.clear();
    living_ = 0;
    bounds_changed();
}

void ParticleEmitter::install(Layout layout) {
    layout.on_added<ParticleEmitter>([](Instance, ParticleEmitter& emitter) { emitter.wake(); });
    const auto step_all = [layout](double dt) {
        layout.each<EmitterAwake>([dt](Instance instance, EmitterAwake&) {
            ParticleEmitter* const emitter = instance.find<ParticleEmitter>();
            if (emitter != nullptr) {
                emitter->step(dt);
                if (emitter->busy()) return;
                if (emitter->def_.destroy_when_done) instance.destroy();
            }
            instance.remove<EmitterAwake>();
        });
    };
    layout.on_tick(step_all, Phase::late, tick_order::particles);
}

bool ParticleEmitter::busy() const {
    return !particles_.empty() || waiting_ > 0 || (emitting_ && def_.rate > 0);
}

void ParticleEmitter::wake() const {
    const Instance self = instance();
    if (self && (busy() || def_.destroy_when_done) && !self.has<EmitterAwake>()) self.add<EmitterAwake>();
}

std::size_t ParticleEmitter::room() const {
    const auto most = static_cast<std::size_t>(def_.max_particles);
    return most - std::min(most, living_);
}

void ParticleEmitter::step(double dt) {
    if (waiting_ > 0) burst(static_cast<int>(std::min(std::exchange(waiting_, 0), room())));
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.lifetime; });
    const Flight flight{def_, dt};
    living_ = 0;
    for (Particle& particle : particles_) {
        particle.previous = particle.position;
        flight.move(particle.position, particle.velocity);
        particle.age += dt;
        include(particle);
    }
    if (emitting_) emit_at_rate(dt);
    last_dt_ = dt;
    bounds_changed();
}

// Each is born at its own moment and place within the tick, so a stream shows no clumps.
void ParticleEmitter::emit_at_rate(double dt) {
    const double seconds = def_.duration ? std::clamp(*def_.duration - elapsed_, 0.0, dt) : dt;
    elapsed_ += seconds;
    if (def_.duration && elapsed_ + rounding >= *def_.duration) emitting_ = false;
    if (seconds * def_.rate == 0) return;

    const double earned = owed_ + seconds * def_.rate;
    const double due = std::floor(earned + rounding);
    const auto count = static_cast<int>(std::min(due, static_cast<double>(room())));
    const SpawnPose pose{instance(), def_.follow};
    const Vec2 start = def_.follow ? Vec2{} : instance().previous_position();
    for (int i = 1; i <= count; ++i) {
        const double born = std::min((i - owed_) / def_.rate, dt);
        emit(pose, blend(start, pose.position, born / dt), dt - born);
    }
    owed_ = std::max(0.0, earned - due);
}

void ParticleEmitter::emit(const SpawnPose& pose, Vec2 from, double age) {
    Random& random = pose.random;
    Vec2 spot{};
    if (def_.area != Vec2{}) {
        spot = def_.round_area ? random.direction() * 0.5 : random.point_in({{-0.5, -0.5}, {0.5, 0.5}});
        if (def_.round_area) spot *= std::sqrt(random.uniform());
    }
    const Vec2 way = heading(def_.launch_angle + pick(random, {-def_.spread / 2, def_.spread / 2}));
    const double scale = longer_side(pose.stretch);
    const glm::bvec2 mirrored{pose.stretch.x < 0, pose.stretch.y < 0};
    const double sense = mirrored.x != mirrored.y ? -1 : 1;

    Particle particle{};
    particle.position = particle.previous = from + pose.posed(spot * def_.area);
    particle.velocity = pose.posed(way * pick(random, def_.speed));
    particle.age = age;
    particle.lifetime = pick(random, def_.lifetime) * (1 - rounding);
    particle.size = static_cast<float>(pick(random, def_.size) * scale);
    particle.end_size =
        def_.end_size ? static_cast<float>(pick(random, *def_.end_size) * scale) : particle.size;
    particle.angle =
        static_cast<float>(pick(random, def_.angle) * sense + (def_.face_motion ? 0 : pose.angle));
    particle.spin = static_cast<float>(pick(random, def_.spin) * sense);
    // One that faces its motion has been turned round by that already.
    particle.flip = def_.face_motion ? glm::bvec2{false, sense < 0} : mirrored;
    const Color color =
        def_.other_color ? mixed(def_.color, *def_.other_color, random.uniform()) : def_.color;
    const double opacity = pick(random, def_.opacity);
    particle.color = faded(color, opacity);
    particle.end_color =
        faded(def_.end_color.value_or(color), def_.end_opacity ? pick(random, *def_.end_opacity) : opacity);
    // Only an absurd pose of the instance gets here.
    if (!std::isfinite(particle.size + particle.end_size + particle.angle)) return;

    if (age > 0) Flight{def_, age}.move(particle.position, particle.velocity);
    include(particles_.emplace_back(particle));
}

// Counts a particle and makes room for it in the box, which starts afresh with the first.
void ParticleEmitter::include(const Particle& particle) {
    if (particle.age < particle.lifetime) ++living_;
    const double reach = std::max(particle.size, particle.end_size) * (std::numbers::sqrt2 / 2);
    const Rect box = grown(Rect::between(particle.previous, particle.position), Vec2{reach});
    box_ = &particle == particles_.data() ? box : merged(box_, box);
}

Rect ParticleEmitter::bounds(Vec2 size) const {
    if (!instance()) return {};
    if (def_.follow) return shifted(particles_.empty() ? Rect{} : box_, instance().origin() * size);
    return particles_.empty() ? Rect{instance().position(), instance().position()} : box_;
}

void ParticleEmitter::draw(Canvas& canvas) const {
    const Image image = canvas.image();
    const Vec2 sides = image ? Vec2{image.size()} : Vec2{1};
    const Vec2 shape = sides / longer_side(sides);
    const Vec2 origin = def_.follow ? instance().origin() * canvas.size() : Vec2{};
    const Rect visible = canvas.view_bounds();
    const double earlier = instance() && instance().asleep() ? 0 : last_dt_ * (1 - canvas.tick_fraction());
    for (const Particle& particle : particles_) {
        const double age = particle.age - earlier;
        if (age < 0 || age >= particle.lifetime) continue;
        const double share = earlier > 0 ? 1 - earlier / std::min(last_dt_, particle.age) : 1;
        const Vec2 center = origin + blend(particle.previous, particle.position, share);
        const double life = age / particle.lifetime;
        const double size = blend<double>(particle.size, particle.end_size, life);
        if (!grown(visible, Vec2{size}).contains(center)) continue;

        const double angle =
            particle.angle + particle.spin * age + (def_.face_motion ? angle_of(particle.velocity) : 0);
        const Rect rect = Rect::around(center, shape * size);
        const Color color = mixed(particle.color, particle.end_color, life);
        if (image) {
            canvas.draw_image(
                image, rect,
                {.tint = color, .flip_x = particle.flip.x, .flip_y = particle.flip.y, .angle = angle});
        } else {
            canvas.fill_rect(rect, color, angle);
        }
    }
}

}  // namespace strata
