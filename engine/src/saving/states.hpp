// The states of layouts and of the engine, through what was registered for them.
#pragma once

#include "saving/serializer.hpp"

namespace strata::detail {

void serialize_layout_states(Serializer& serializer);
// Only a whole game must have them all registered. Loading changes them in place, since games hold
// references.
void serialize_engine_states(Serializer& serializer);

// asset_sources.cpp: how to load the levels' pictures and clips that have been written, so it is saved last
// and loaded first. Loading returns why some could not be had, which only matters if the save turns out to
// need them.
void save_asset_sources(Serializer& serializer);
std::string load_asset_sources(Serializer& serializer);

// The values of an engine's registered states, for a load that fails.
class EngineStatesBackup {
public:
    explicit EngineStatesBackup(EngineState& engine);
    void put_back() const;

private:
    EngineState& engine_;
    std::map<std::uint32_t, std::vector<std::byte>> by_type_;
};

}  // namespace strata::detail
