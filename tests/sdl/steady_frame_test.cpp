#include "sdl/studio.hpp"

#include <cstdlib>
#include <new>

using namespace strata;
using namespace strata::test;

namespace {

// Of this thread only, since a graphics driver may have threads of its own.
thread_local std::size_t allocations = 0;  // NOLINT(*-avoid-non-const-global-variables)

template <class Action> std::size_t allocations_in(const Action& action) {
    const std::size_t before = allocations;
    action();
    return allocations - before;
}

}  // namespace

// NOLINTBEGIN(*-no-malloc, *-owning-memory, *-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(*-no-malloc, *-owning-memory, *-inconsistent-declaration-parameter-name)

TEST_CASE("a steady frame allocates nothing") {
    on_each_driver([](Studio& s) {
        const Layer faded = s.layout.add_layer({.name = "faded"});
        faded.set_opacity(0.5);
        s.layer.set_render_cells(RenderCells::on);
        const Image image = s.solid(red);
        for (double x = 0; x < 640; x += 16) s.put(image, {{x, 0}, {x + 8, 8}});
        const Instance mover = s.put(faded, image, {{0, 0}, {8, 8}});
        int collisions = 0;
        s.layout.on_collision(s.sprite, s.sprite, [&](Instance, Instance) { ++collisions; });
        s.layout.on_tick([&](double) {
            const double x = static_cast<double>(s.engine.tick_count() % 20) * 30;
            mover.set_position({x, 4});
            s.camera.set_center({x, 24});
        });
        const View inset{.target = Rect{{32, 24}, {64, 48}}, .layers = {faded}};
        s.layout.set_views({{}, inset});
        const auto lap = [&] {
            for (int frame = 0; frame < 20; ++frame) {
                s.app.frame();
                s.renderer.draw(s.layout, inset);
            }
        };

        CHECK(allocations_in(lap) > 0);
        lap();
        collisions = 0;
        CHECK(allocations_in(lap) == 0);
        CHECK(collisions > 0);
    });
}
