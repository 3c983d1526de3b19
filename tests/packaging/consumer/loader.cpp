#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <cstdio>

int main() {
    strata::Engine engine;
    std::printf("width: %g\n", strata::load_level(engine, "map.tmx").bounds.size().x);
}
