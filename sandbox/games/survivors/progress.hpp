// How a night stands: all of the game's state that is not on an instance.
#pragma once

#include "games/survivors/cast.hpp"

namespace sandbox::survivors {

inline constexpr double dawn = 240;  // seconds
inline constexpr Rect arena{{-1100, -900}, {1100, 900}};

enum class Gift { bolt, stars, moons, nova, boots, magnet, heart };
inline constexpr std::size_t gift_count = 7;
inline constexpr int top_rank = 5;

enum class Outcome { open, won, lost };

struct Progress {
    int rank(Gift gift) const { return ranks.at(static_cast<std::size_t>(gift)); }
    double full_health() const { return 100 + 20 * rank(Gift::heart); }
    int experience_needed() const { return 4 + level + level * level / 4; }

    void fields(Archive& archive) {
        archive("outcome", outcome);
        archive("ending", ending);
        archive("wave", wave);
        archive("quota", quota);
        archive("kills", kills);
        archive("health", health);
        archive("mercy", mercy);
        archive("level", level);
        archive("experience", experience);
        archive("ranks", ranks);
        archive("bolt_reload", bolt_reload);
        archive("nova_reload", nova_reload);
        archive("pack_breed", pack_breed);
        archive("pack_left", pack_left);
        archive("pack_place", pack_place);
    }

    Outcome outcome = Outcome::open;
    double ending = 0;  // seconds since the outcome was settled
    std::size_t wave = 0;
    std::size_t quota = 0;  // how many monsters there are to be, and how many shots
    int kills = 0;

    double health = 100;
    double mercy = 0;  // seconds in which she cannot be hurt again
    int level = 1;
    int experience = 0;
    std::array<int, gift_count> ranks{1};
    double bolt_reload = 0;
    double nova_reload = 0;

    // The pack that is arriving.
    std::size_t pack_breed = 0;
    std::size_t pack_left = 0;
    Vec2 pack_place{};
};

}  // namespace sandbox::survivors
