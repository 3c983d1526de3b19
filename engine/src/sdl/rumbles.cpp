#include "sdl/rumbles.hpp"

#include "base/check.hpp"
#include "replay/game_files.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <utility>

namespace strata {

using namespace detail;

namespace {

constexpr double longest_rumble = 60;  // SDL ends any after 65 seconds
constexpr std::size_t most_shakes = 64;

int checked_rumble_pad(int pad) {
    if (pad != any_pad && (pad < 0 || pad >= max_pads)) reject("a pad", "any_pad, or from 0 to 7", pad);
    return pad;
}

}  // namespace

void Rumbles::connect(int pad, SDL_GameController* controller) {
    stop(pad);
    pads_[static_cast<std::size_t>(pad)].controller = controller;
}

void Rumbles::add(const Rumble& rumble) {
    for (int pad = 0; Motors & motors : pads_) {
        const bool is_meant = pad++ == rumble.pad || rumble.pad == any_pad;
        if (!is_meant || motors.controller == nullptr) continue;
        if (motors.shakes.size() == most_shakes) {
            motors.shakes.erase(std::ranges::min_element(motors.shakes, {}, [this](const Shake& shake) {
                return shake.started ? shake.end - now_ : shake.end;
            }));
        }
        motors.shakes.push_back({rumble.low, rumble.high, rumble.duration});
    }
}

void Rumbles::stop(int pad) {
    for (int other = 0; Motors & motors : pads_) {
        if (other++ != pad && pad != any_pad) continue;
        motors.shakes.clear();
        drive(motors);
    }
}

void Rumbles::play(double now) {
    now_ = now;
    for (Motors& motors : pads_) {
        for (Shake& shake : motors.shakes) {
            if (!std::exchange(shake.started, true)) shake.end += now;
        }
        std::erase_if(motors.shakes, [now](const Shake& shake) { return shake.end <= now; });
        drive(motors);
    }
}

// SDL troubles the device only with a change.
void Rumbles::drive(Motors& motors) const {
    if (!std::exchange(motors.running, !motors.shakes.empty()) && !motors.running) return;
    double low = 0, high = 0, end = now_;
    for (const Shake& shake : motors.shakes) {
        low = std::max(low, shake.low);
        high = std::max(high, shake.high);
        end = std::max(end, shake.end);
    }
    const auto speed = [this](double share) {
        return static_cast<Uint16>(share * strength * SDL_MAX_UINT16);
    };
    SDL_GameControllerRumble(motors.controller, speed(low), speed(high),
                             static_cast<Uint32>((end - now_) * 1000) + 1);
}

void rumble(Engine& engine, const Rumble& options) {
    const ApiCall call;
    checked_rumble_pad(options.pad);
    between_0_and_1(options.low, "Rumble::low");
    between_0_and_1(options.high, "Rumble::high");
    if (not_negative(options.duration, "Rumble::duration") > longest_rumble)
        reject("Rumble::duration", "at most 60", options.duration);
    if (!is_replaying(engine)) engine.state<Rumbles>().add(options);
}

void stop_rumble(Engine& engine, int pad) {
    const ApiCall call;
    engine.state<Rumbles>().stop(checked_rumble_pad(pad));
}

double rumble_strength(Engine& engine) {
    return engine.state<Rumbles>().strength;
}

void set_rumble_strength(Engine& engine, double strength) {
    between_0_and_1(strength, "the strength");
    if (!in_replayed_tick(engine)) engine.state<Rumbles>().strength = strength;  // it is the viewer's choice
}

}  // namespace strata
