#pragma once

#include "games/kit/style.hpp"
#include "games/tactics/rules.hpp"

#include <strata/formats.hpp>

namespace sandbox::tactics {

// Calls a function to draw what follows from the rest of the game, so it is no part of the state.
struct Painting : CustomGraphic {
    using CustomGraphic::CustomGraphic;
};

// The pictures, sounds and types that all battles share. It is one of the engine's states.
struct Catalog {
    struct Faction {
        Family troops, buildings;  // walls are neither
        Family everything;
        ObjectType arrow;
    };
    struct Sounds {
        Sound select, order, refuse, build, clash, bow, fall, cannon, blast, crumble, horn, victory, defeat;
    };

    std::array<Faction, 2> factions;
    std::array<ObjectType, breeds.size()> troops, corpses;
    ObjectType keep, wall, turret, cannon, shell, blast, effect, notice;
    ClipSet symbols, buildings;
    Image clouds, minimap;
    Sounds sounds;
    Music music;
    Snapshot level;  // the empty valley, so that playing again reads no file

    const Faction& of(Side side) const { return factions.at(static_cast<std::size_t>(side)); }
    Image symbol(std::string_view name) const { return symbols.clip(name).frames.front().image; }
};

// Loads it on first use.
const Catalog& load_catalog(const GameContext& context);

}  // namespace sandbox::tactics
