#include "api/tick_hooks.hpp"

#include "api/access.hpp"

namespace strata::detail {

Subscription hook_ticks(Engine& engine, std::function<void(TickMoment)> fn) {
    EngineState& engine_state = Access::engine_state(engine);
    return Access::subscription(engine_state,
                                engine_state.hooks().add(engine_state.listeners(), std::move(fn)));
}

void each_binding(Engine& engine,
                  FunctionRef<void(const std::string& name, std::span<const Control>, double dead_zone)> fn) {
    for (const ActionEntry& entry : Access::engine_state(engine).actions().all())
        fn(entry.name, entry.controls, entry.dead_zone);
}

bool is_in_tick(const Engine& engine) {
    return Access::engine_state(engine).in_tick();
}

void run_callbacks(Engine& engine, FunctionRef<void()> fn) {
    const EngineState::Busy busy(Access::engine_state(engine));
    fn();
}

Layout ticking_layout(const Engine& engine) {
    return Access::layout_or_null(Access::engine_state(engine).ticking());
}

const InputSnapshot& fed_input(Engine& engine) {
    return Access::engine_state(engine).input().current();
}

void resize_screen_now(Engine& engine, Vec2 size) {
    Access::engine_state(engine).resize_screen(size);
}

void at_safe_points(Engine& engine, std::function<bool(SafePoint)> task) {
    Access::engine_state(engine).at_safe_points(std::move(task));
}

void reach_safe_point(Engine& engine, SafePoint point) {
    Access::engine_state(engine).reach_safe_point(point);
}

std::uint64_t instances_made(Engine& engine) {
    return Access::engine_state(engine).last_instance_id();
}

std::uint32_t& seeded_layout_count(Engine& engine) {
    return Access::engine_state(engine).seeds().used;
}

}  // namespace strata::detail
