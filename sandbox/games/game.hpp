// What a game is to the sandbox, to its tests and to the benchmarks. Each is a folder beside this file.
#pragma once

#include <strata/audio.hpp>
#include <strata/strata.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace sandbox {

// A game needs no window. It shares the engine with the other scenes, so the names of its types, actions and
// components are its own, and it has no engine-wide system that acts on other layouts. Their layouts are
// unsaved while it shows, so it may save and load the whole game.
struct GameContext {
    strata::Engine& engine;
    strata::Audio& audio;
    std::filesystem::path assets;       // the folder
    bool autoplay = false;              // it plays itself, through injected input
    std::size_t count = 0;              // see each game; 0 is its default
    std::filesystem::path save_file{};  // empty: it keeps none
    std::function<void()> quit = [] {};
    strata::App* app = nullptr;             // for a game that has options
    std::filesystem::path settings_file{};  // where it keeps those; empty: nowhere
};

// How a game stands, such as its score, by name.
using GameReport = std::map<std::string, double>;

// Making one starts it, in a layout that it makes current. It is destroyed after the engine's last tick.
class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    // Where it is being played. Starting again or loading makes a new one.
    virtual strata::Layout layout() const = 0;
    virtual strata::Music music() const = 0;
    virtual GameReport report() const = 0;
    // Whether it added one of its overlays with `pauses`. It gets them back so after another scene.
    virtual bool is_paused_by(strata::Layout /*overlay*/) const { return false; }
};

std::unique_ptr<Game> start_adventure(const GameContext& context);
std::unique_ptr<Game> start_open_world(const GameContext& context);
std::unique_ptr<Game> start_platformer(const GameContext& context);
std::unique_ptr<Game> start_survivors(const GameContext& context);
std::unique_ptr<Game> start_tactics(const GameContext& context);

}  // namespace sandbox
