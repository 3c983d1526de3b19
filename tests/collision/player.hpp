// Plays a random script on an engine and on the model at once, through the public API.
#pragma once

#include "model.hpp"
#include "support/dice.hpp"

#include <strata/strata.hpp>

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

namespace strata::test {

// What kind of world a script plays in.
struct Scene {
    // Binary fractions and quarter turns only. Nothing rounds, so touching is common and must be exact.
    bool whole_numbers = false;
    Vec2 center{};
    double spread = 160;
    double sprite_size = 48;
    int population = 40;
    bool starts_still = false;  // a tick passes before the first query
};

// How an engine is set up. None of it may change an answer.
struct Setup {
    std::string name;
    LayoutDef layout{};
    RenderCells render_cells = RenderCells::off;
    bool toggles = false;  // switches both kinds of cell on and off as it goes
    bool judged = false;   // its answers are compared with the model's
    bool lazy = false;     // it fills its collision cells region by region, as a huge world does
};

struct Answer {
    std::string question;
    std::vector<double> values;

    bool operator==(const Answer&) const = default;
};

// Throws std::runtime_error where the engine and the model disagree.
class Player {
public:
    Player(const Scene& scene, Setup setup, std::uint64_t seed);

    // One edit, query or tick, which the seed alone decides.
    void play(std::uint64_t seed);

    // Everything that the engine has said, to compare with other setups bit for bit.
    const std::vector<Answer>& transcript() const { return transcript_; }

private:
    using Pair = std::pair<Id, Id>;

    // A filter, and what it means.
    struct Choice {
        Filter filter;
        std::function<bool(const Thing&)> passes;
    };
    enum class Event { collision, separation, destruction };
    struct Watch {
        Event event;
        Choice a, b;
        Subscription subscription{};
        std::vector<Id> destroyed_before{};  // these are no news to it
        bool cancelled = false;
        std::vector<Pair> pairs{};
    };
    struct Due {
        std::size_t watch;
        Pair pair;
    };

    // player.cpp
    double number(double low, double high);
    Vec2 offset(double reach) { return {number(-reach, reach), number(-reach, reach)}; }
    Vec2 somewhere() { return scene_.center + offset(scene_.spread); }
    Vec2 any_size();
    double any_angle();
    Id anyone() { return living_[random_.below(living_.size())]; }
    Instance handle(Id id) const { return handles_[id - 1]; }
    Choice any_filter(int depth = 0);
    Choice plain_filter(int depth);
    void record(const std::string& question, std::vector<double> values);
    void require(bool holds, const char* complaint, Id id = 0) const;

    // player_edits.cpp
    void edit();
    void spawn(Vec2 world_position);
    void destroy(Id id);
    void move(Id id);
    void reform(Id id);
    void reshape(Id id);
    void restack(Id id, Id other);
    void edit_layer(std::size_t layer);
    void edit_camera();

    // player_queries.cpp
    void query();
    void query_region();
    void query_instance();
    void query_nearest();
    void query_pairs();
    void query_ray();
    void query_sweep();
    void query_drawing(std::size_t layer);
    const Outline& outline(Id id);
    std::vector<Id> candidates(const Choice& choice, Id asker = 0) const;
    std::vector<Pair> overlapping_pairs(const Choice& a, const Choice& b);
    void compare(const std::vector<Id>& found, const std::vector<Id>& possible,
                 const std::function<double(Id)>& gap_of) const;
    void check_contact(const Outline& moving, Vec2 motion, Id hit, double fraction);
    bool surely(double gap) const { return gap < -tolerance_; }
    bool possibly(double gap) const { return gap < tolerance_; }

    // player_events.cpp
    void hook_into_ticks();
    void watch();
    void cancel(std::size_t watch);
    void tick();
    void expect_collisions();
    void expect_removals();
    void hear(std::size_t watch, Instance a, Instance b);
    bool something_is_due();

    Scene scene_;
    Setup setup_;
    double tolerance_;  // within this of touching, either answer is right
    Dice random_;
    std::vector<Answer> transcript_;

    Engine engine_{{.viewport = Model::half_view * 2.0}};
    Layout layout_;
    std::vector<Family> families_;
    std::vector<ObjectType> types_;
    std::vector<Layer> layers_;
    std::vector<Instance> handles_;

    Model model_;
    std::vector<Id> living_;
    std::map<Id, Outline> outlines_;  // forgotten at each edit

    std::vector<Watch> watches_;
    std::deque<Due> due_;
    std::vector<Id> dying_;
    bool removing_ = false;
};

}  // namespace strata::test
