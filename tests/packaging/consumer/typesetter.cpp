#include <strata/engine.hpp>
#include <strata/ttf.hpp>

#include <cstdio>

int main() {
    strata::Engine engine;
    std::printf("line: %g\n", strata::load_font(engine, "display", "display.ttf").line_height());
}
