#include "replay/game_state.hpp"

#include "api/tick_hooks.hpp"
#include "base/check.hpp"

#include <strata/engine.hpp>
#include <strata/input.hpp>
#include <strata/snapshot.hpp>

#include <algorithm>

namespace strata::detail {

std::uint64_t current_hash(Engine& engine) {
    return state_hash(engine);
}

void HashWarmer::end_tick(Engine& engine) {
    constexpr std::uint64_t many = 4096;
    const std::uint64_t before = std::exchange(instances_, instances_made(engine));
    const bool is_busy = instances_ > before + many;
    // Once more, since what was made after the layout's tick stays lent through its next.
    if (std::exchange(was_busy_, is_busy) || is_busy) current_hash(engine);
}

std::vector<RecordingData::Binding> current_bindings(Engine& engine) {
    std::vector<RecordingData::Binding> all;
    each_binding(engine, [&](const std::string& name, std::span<const Control> controls, double dead_zone) {
        all.push_back({name, {controls.begin(), controls.end()}, dead_zone});
    });
    return all;
}

bool has_bindings(Engine& engine, std::span<const RecordingData::Binding> bindings) {
    std::size_t count = 0;
    bool same = true;
    each_binding(engine, [&](const std::string& name, std::span<const Control> controls, double dead_zone) {
        same = same && count < bindings.size() && bindings[count].name == name &&
               bindings[count].dead_zone == dead_zone &&
               std::ranges::equal(bindings[count].controls, controls);
        ++count;
    });
    return same && count == bindings.size();
}

void apply_bindings(Engine& engine, std::span<const RecordingData::Binding> bindings) {
    if (has_bindings(engine, bindings)) return;
    const Input input = engine.input();
    for (const auto& [name, controls, dead_zone] : bindings) {
        if (input.has_action(name) || (controls.empty() && (input.has_axis(name) || input.has_vector(name))))
            continue;
        fail(ErrorCode::not_found,
             "the recording has an input named " + in_quotes(name) + ", which this game has not defined");
    }
    for (const auto& [name, controls, dead_zone] : bindings) {
        input.set_dead_zone(name, dead_zone);
        if (!input.has_action(name)) continue;
        const bool by_player = was_rebound(input, name);
        input.set_bindings(name, controls);
        was_rebound(input, name) = by_player;
    }
}

}  // namespace strata::detail
