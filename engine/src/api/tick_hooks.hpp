// What recordings and settings need from inside a tick and its input.
#pragma once

#include "runtime/tick_moment.hpp"

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>
#include <strata/input_snapshot.hpp>

#include <functional>
#include <map>
#include <span>

namespace strata::detail {

Subscription hook_ticks(Engine& engine, std::function<void(TickMoment)> fn);

// Whether a layout's phases are running. They are not in Engine::defer and Engine::on_tick_end.
bool is_in_tick(const Engine& engine);
// That layout, or null.
Layout ticking_layout(const Engine& engine);
// Runs a game's code as a tick does: no layout is freed and no tick starts until it has returned.
void run_callbacks(Engine& engine, FunctionRef<void()> fn);
// Gives `task` a turn at each SafePoint from now on, until it returns true.
void at_safe_points(Engine& engine, std::function<bool(SafePoint)> task);
void reach_safe_point(Engine& engine, SafePoint point);

// The latest tick's input, before anything was consumed.
const InputSnapshot& fed_input(Engine& engine);
// As Input::consume_all, but what is still held comes back once this is no longer called in each tick.
void block_input(const Input& input);
// At once, where input would wait for a tick. Zero stands for the viewport.
void resize_screen_now(Engine& engine, Vec2 size);

// Every action, axis and vector, oldest first, so a whole comes before its parts. It allocates nothing.
void each_binding(Engine& engine,
                  FunctionRef<void(const std::string& name, std::span<const Control>, double dead_zone)> fn);

// Whether an action's controls have been set since it was defined, even to the same ones.
bool& was_rebound(Input input, std::string_view action);

// Rebinds these actions, each as soon as it is defined. The controls have been checked.
void choose_bindings(Input input, const std::map<std::string, std::vector<Control>, std::less<>>& bindings);

// How many instances the engine has made, in all layouts.
std::uint64_t instances_made(Engine& engine);

// How many layouts the engine has seeded, on which the next one's seed depends.
std::uint32_t& seeded_layout_count(Engine& engine);

}  // namespace strata::detail
