#include <strata/audio.hpp>
#include <strata/engine.hpp>

#include <cstdio>

int main() {
    strata::Engine engine;
    strata::Audio audio(engine, {.silent = true});
    std::printf("seconds: %g\n", audio.load_sound("tone.ogg").duration());
}
