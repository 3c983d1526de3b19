#include "random_traffic.hpp"

#include <cstdlib>
#include <string>

namespace strata::test {
namespace {

// A body under random input, and what the model has to say about each of its ticks.
class RandomPlayer {
public:
    RandomPlayer(RandomLevel& level, bool top_down) : level_(level), dice_(level.dice) {
        const bool round = dice_.one_in(4);
        half_ = round ? Vec2{10, 10} : dice_.among<Vec2>({{8, 8}, {8, 16}, {10.3, 14.9}});
        shape_ = round ? ModelShape{{{0, 0}}, 10}
                       : ModelShape{{-half_, {half_.x, -half_.y}, half_, {-half_.x, half_.y}}};
        body_ = level.layer.spawn(level.red, level.to_layer(level.any_place()));
        body_.set_size(glm::abs(rotated(half_ * 2.0, 90 * level.quarters)));
        if (round) body_.set_shape(Shape::circle());
        push_out_of_solids(body_);
        const double speed = dice_.among({100, 330, 900});
        if (top_down) {
            top_down_ = &body_.add(TopDown{.max_speed = speed, .acceleration = 3000});
        } else {
            platformer_ =
                &body_.add(Platformer{.max_speed = speed,
                                      .gravity = dice_.among({1500.0, 4000.0}),
                                      .max_fall_speed = 2400,
                                      .gravity_direction = static_cast<GravityDirection>(level.quarters),
                                      .air_jumps = 1,
                                      .corner_correction = dice_.among({0.0, 4.0}),
                                      .inherit_floor_velocity = dice_.one_in(2)});
        }
        on_crushed(body_, [this](Instance) { was_crushed_ = true; });
    }

    void before_tick() {
        if (!Rect{{-50, -50}, RandomLevel::room + 50.0}.contains(place())) {
            body_.teleport(level_.to_layer(level_.any_place()));
            push_out_of_solids(body_);
        }
        from_ = place();
        was_crushed_ = crushed();
        was_on_floor_ = platformer_ != nullptr && platformer_->on_floor();
        from_velocity_ = velocity();
        if (top_down_ != nullptr) {
            if (dice_.one_in(15))
                top_down_->steer = heading(dice_.one_in(2) ? dice_.real(0, 360)
                                                           : 45.0 * static_cast<double>(dice_.below(8)));
            return;
        }
        if (dice_.one_in(15)) platformer_->walk = dice_.among({-1.0, 1.0, -1.0, 1.0, 0.0, dice_.real(-1, 1)});
        jumped_ = platformer_->jump = dice_.one_in(25);
        dropped_ = platformer_->drop = dice_.one_in(40);
    }

    // "" if the tick was sound.
    std::string fault() {
        gather_neighbours();
        if (crushed() && !was_crushed_) return "is crushed without an event";
        if (was_crushed_)
            return std::exchange(free_before_, false) && !mover_near_ ? "is crushed by nothing that moves"
                                                                      : "";
        free_before_ = true;
        if (Course::is_buried(body_) || !is_free(place(), 1e-7)) return "is inside a solid";
        for (const ModelPiece* piece : near_) {
            if (piece->one_way ? fell_through(*piece) : passed_through(*piece))
                return "has passed through instance " + std::to_string(piece->instance.id());
        }
        if (mover_near_ || level_.paused()) return "";
        return platformer_ != nullptr ? platformer_fault() : top_down_fault();
    }

    std::string describe() const {
        const auto text = [](Vec2 v) { return std::string(doctest::toString(v).c_str()); };
        std::string story = "from " + text(from_) + " at " + text(from_velocity_) + " to " + text(place()) +
                            ", half size " + text(half_);
        for (const ModelPiece* piece : near_) {
            const ModelShape shape = piece->at(level_.now);
            if (!piece->moves() && shape_.moved(place()).depth_in(shape) < -3) continue;
            story += level_.describe(*piece);
        }
        return story;
    }
    bool stands() const { return was_on_floor_; }
    bool rides() const { return was_on_floor_ && platformer_->floor_velocity() != Vec2{0, 0}; }
    bool crushed() const { return platformer_ != nullptr ? platformer_->crushed : top_down_->crushed; }

private:
    Vec2 place() const { return level_.to_room(body_.position()); }
    Vec2 in_room(Vec2 vector) const { return rotated(vector, -90 * level_.quarters); }
    Vec2 velocity() const {
        return in_room(platformer_ != nullptr ? platformer_->velocity : top_down_->velocity);
    }

    void gather_neighbours() {
        near_.clear();
        mover_near_ = false;
        const Vec2 to = place();
        const double reach = glm::length(to - from_) + glm::length(from_velocity_) / 60 + 22;
        for (const ModelPiece& piece : level_.pieces) {
            const Vec2 local = piece.local(to, level_.now);
            const double margin =
                piece.moves() ? reach + 2 * glm::length(piece.local(to, level_.now - 1) - local) : reach;
            const Vec2 corner = piece.shape.corners[0];
            if (std::abs(local.x) > std::abs(corner.x) + margin ||
                std::abs(local.y) > std::abs(corner.y) + margin)
                continue;
            near_.push_back(&piece);
            mover_near_ = mover_near_ || piece.moves();
        }
    }

    bool is_free(Vec2 at, double tolerance, bool of_jump_throughs = false) const {
        const ModelShape shape = shape_.moved(at);
        return std::ranges::none_of(near_, [&](const ModelPiece* piece) {
            return (of_jump_throughs || !piece->one_way) && shape.depth_in(piece->at(level_.now)) > tolerance;
        });
    }

    // The body's middle has crossed the piece, and too far from a corner for it to have gone round.
    bool passed_through(const ModelPiece& piece) const {
        const Vec2 from = piece.local(from_, level_.now - 1);
        const Vec2 to = piece.local(place(), level_.now);
        const ModelShape path{{from, to}};
        return from != to && path.depth_in(piece.shape) > std::max(0.0, glm::length(to - from) / 2 - 16);
    }

    bool fell_through(const ModelPiece& piece) const {
        if (platformer_ == nullptr || dropped_ || piece.tilt != 0 || piece.shape.corners.size() != 4)
            return false;
        const Vec2 half = piece.shape.corners[2];
        const Vec2 from = piece.local(from_, level_.now - 1);
        const Vec2 to = piece.local(place(), level_.now);
        const bool crossed = from.y + half_.y <= -half.y && to.y + half_.y > -half.y + 0.02;
        // It gives way to a body that has no room above it.
        const auto is_moving_solid = [](const ModelPiece* other) {
            return other->moves() && !other->one_way;
        };
        const double on_top = place().y - half.y - to.y - half_.y;
        const bool squeezed = std::ranges::any_of(near_, is_moving_solid) ||
                              !is_free({from_.x, on_top}, -0.01) || !is_free({place().x, on_top}, -0.01);
        return crossed && std::max(std::abs(from.x), std::abs(to.x)) < half.x && !squeezed;
    }

    std::string platformer_fault() {
        const Vec2 moved = place() - from_;
        const bool on_floor = platformer_->on_floor();
        if (on_floor && is_free(place() + Vec2{0, 0.1}, 0, true)) return "stands on nothing";
        hanging_ = !on_floor && std::abs(moved.y) < 1e-3 && !jumped_ ? hanging_ + 1 : 0;
        if (hanging_ > 4) return "hangs in the air";
        if (!was_on_floor_ && from_velocity_.y > 0 && velocity().y > 0 && moved.y <= 0 &&
            is_free(from_ + Vec2{0, 1}, 0, true) && from_velocity_.x == 0 && platformer_->walk == 0)
            return "does not fall";

        const double wish =
            in_room(level_.quarters % 2 == 0 ? Vec2{platformer_->walk, 0} : Vec2{0, platformer_->walk}).x;
        const double way = wish < 0 ? -1 : 1;
        const bool walks = was_on_floor_ && on_floor && std::abs(wish) > 0.1 && from_velocity_.x * way >= 0;
        const bool has_room =
            is_free(from_ + Vec2{0.05 * way, -0.002}, 0) && is_free(from_ + Vec2{way, -0.002}, 0);
        return walks && has_room && moved.x * way < 0.01 ? "sticks to the floor" : "";
    }

    std::string top_down_fault() {
        const Vec2 way = in_room(top_down_->steer);
        // A pinch of exactly its own width is no room.
        const auto is_open = [&](Vec2 start) {
            return is_free(start, 0) && is_free(start + way * 0.05, 0) && is_free(start + way * 2.0, 0);
        };
        const Vec2 aside = Vec2{-way.y, way.x} * 1e-4;
        const bool has_room = is_open(from_ + aside) || is_open(from_ - aside);
        hanging_ = way != Vec2{0, 0} && has_room && glm::length(place() - from_) < 1e-3 ? hanging_ + 1 : 0;
        return hanging_ > 1 ? "sticks" : "";
    }

    RandomLevel& level_;
    Dice& dice_;
    Instance body_;
    Platformer* platformer_ = nullptr;
    TopDown* top_down_ = nullptr;
    Vec2 half_{};
    ModelShape shape_;
    std::vector<const ModelPiece*> near_;
    Vec2 from_{};
    Vec2 from_velocity_{};
    int hanging_ = 0;
    bool mover_near_ = false;
    bool was_crushed_ = false;
    bool free_before_ = false;
    bool was_on_floor_ = false;
    bool jumped_ = false;
    bool dropped_ = false;
};

std::uint64_t number_from_environment(const char* name, std::uint64_t usual) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : usual;
}

}  // namespace

TEST_CASE("random play: nothing ends a tick in a solid, passes through one or sticks") {
    constexpr std::uint64_t usual_levels = 16;
    const std::uint64_t first = number_from_environment("STRATA_FIRST_LEVEL", 0);
    const std::uint64_t levels = number_from_environment("STRATA_LEVELS", usual_levels);
    int standing = 0;
    int riding = 0;
    int crushed = 0;
    int all = 0;
    RandomTraffic::Tally tally;
    for (std::uint64_t seed = first; seed < first + levels; ++seed) {
        RandomLevel level(seed);
        std::array<RandomPlayer, 4> players{{{level, false}, {level, false}, {level, false}, {level, true}}};
        RandomTraffic traffic(level, tally);
        for (bool sound = true; sound && level.now < 300;) {
            if (level.now > 0 && level.dice.one_in(level.paused() ? 3 : 40))
                level.layout.set_time_scale(level.paused() ? 1 : 0);
            if (!level.paused()) traffic.give_orders();
            for (RandomPlayer& player : players) player.before_tick();
            traffic.before_tick();
            level.tick();
            if (const std::string fault = traffic.fault(); !fault.empty()) {
                FAIL_CHECK("level " << seed << ", tick " << level.now << ": " << fault);
                sound = false;
            }
            for (RandomPlayer& player : players) {
                standing += player.stands();
                riding += player.rides();
                crushed += player.crushed();
                ++all;
                const std::string fault = player.fault();
                if (fault.empty()) continue;
                FAIL_CHECK("level " << seed << ", tick " << level.now << ": body " << &player - players.data()
                                    << " " << fault << " " << player.describe());
                sound = false;
            }
        }
    }
    if (levels < usual_levels) return;
    // The levels are such that the checks have something to check.
    CHECK(standing > all / 8);
    CHECK(riding > all / 500);
    CHECK(crushed > 0);
    CHECK(crushed < all / 10);
    CHECK(tally.hits_by_movers > 50);
    CHECK(tally.crossings > 50);
    CHECK(tally.arrivals > 20);
    CHECK(tally.crushed < tally.all / 10);
}

}  // namespace strata::test
