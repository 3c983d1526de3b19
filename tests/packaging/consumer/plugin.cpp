// A part of the game that is loaded while it runs, and works on the program's engine.
#include <strata/layout.hpp>
#include <strata/platformer.hpp>

namespace {

struct Jumps {
    int count = 0;
};

}  // namespace

// Makes the program's platformers jump, and gives the number of jumps that it will have heard of.
extern "C" [[gnu::visibility("default")]] const int* extend(const strata::Layout& level) {
    int& jumps = level.state<Jumps>().count;
    level.each<strata::Platformer>([&](strata::Instance hero, strata::Platformer& platformer) {
        platformer.jump = true;
        strata::on_jump(hero, [&jumps] { ++jumps; });
    });
    return &jumps;
}
