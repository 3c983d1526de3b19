// The order of a snapshot's parts, for saving and hashing. layout_loading.cpp reads them.
#include "saving/layout_saving.hpp"

#include "saving/hash_cache.hpp"
#include "saving/id_order.hpp"
#include "saving/made_images.hpp"
#include "saving/overlay_saving.hpp"
#include "saving/states.hpp"
#include "saving/transition_saving.hpp"

namespace strata::detail {
namespace {

// Every instance has its number before any handle is written, since one may lead into a later layout.
void write_layouts(Serializer& serializer) {
    serializer.each_layout("layouts", [&](std::size_t) {
        LayoutDef def = definition_of(*serializer.layout_state);
        serialize_definition(serializer.archive, def);
        serialize_layout_properties(serializer);
        serialize_instances(serializer, [](std::size_t) {});
    });
    serializer.each_layout("contents", [&](std::size_t) {
        serialize_contents(serializer);
        if (serializer.archive.hashing()) serializer.here().cache->close();
    });
}

void write_engine(Serializer& serializer) {
    EngineState& engine = serializer.engine();
    std::size_t current = 0;
    if (serializer.whole_game) {
        if (const LayoutState* const resumed = engine.resumed()) current = *serializer.index_of(*resumed, "");
        serializer.archive("current", current);
        save_overlays(serializer);
        if (!serializer.archive.hashing()) save_routed_input(serializer);
        serialize_transition(serializer);
    }
    serializer.enter(current);
    serializer.archive("seed", engine.seeds().base);
    serializer.archive("seeded_layouts", engine.seeds().used);
    serialize_engine_states(serializer);
}

void add_whole_game(Serializer& serializer) {
    serializer.whole_game = true;
    for (const Layout layout : saved_layouts(serializer.engine().owner()))
        serializer.add_layout(Access::layout_state(layout));
}

WrittenSnapshot write_snapshot(Serializer& serializer, int version, SnapshotUse use) {
    const EngineState::Busy busy(serializer.engine());
    serializer.writer->tag(Tag::record);
    serializer.archive("version", version);
    serializer.archive("whole_game", serializer.whole_game);
    write_layouts(serializer);
    if (use == SnapshotUse::checkpoint) serializer.elsewhere = Elsewhere::stale;
    write_engine(serializer);
    save_id_order(serializer);
    serializer.archive.state<SavedMadeImages>().save(serializer);
    save_asset_sources(serializer);
    serializer.writer->end_record();
    return {serializer.writer->finish(), lease_made_images(serializer)};
}

}  // namespace

void serialize_contents(Serializer& serializer) {
    // Before components, whose `install` may subscribe. Neither is part of a hash, since they depend on who
    // listens.
    if (!serializer.archive.hashing()) {
        serialize_overlaps(serializer);
        serialize_subscription_order(serializer);
    }
    serialize_components(serializer);
    serialize_layout_states(serializer);
    serialize_dying(serializer);
    serializer.archive("random", serializer.layout_state->random);
}

std::vector<Layout> saved_layouts(Engine& engine) {
    const EngineState& state = Access::engine_state(engine);
    std::vector<Layout> layouts;
    for (LayoutState* const layout : state.layout_states()) {
        if (layout->saved && !state.is_gone(*layout)) layouts.push_back(Access::part<Layout>(*layout));
    }
    return layouts;
}

Layout destination_of(Engine& engine) {
    return Access::layout_or_null(Access::engine_state(engine).destination());
}

Layout next_to_play(Engine& engine) {
    if (const Layout destination = destination_of(engine); destination && destination.saved())
        return destination;
    return Access::layout_or_null(Access::engine_state(engine).resumed());
}

bool engine_states_lead_into(const Layout& layout) {
    LayoutState& state = Access::layout_state(layout);
    Digest unused;
    Serializer serializer(state.engine_state, unused);
    serializer.add_layout(state);
    serializer.enter(0);
    serialize_engine_states(serializer);
    return serializer.instances_named > 0;
}

std::optional<std::string> find_unfinished_tick(const Layout& layout) {
    const LayoutState& state = Access::layout_state(layout);
    if (state.ticking) {
        return "layout " + in_quotes(state.name) +
               " is in the middle of a tick; use Engine::defer, or save_game, which waits for the tick's end";
    }
    if (state.events.half_delivered() || state.events_half_delivered > 0) {
        return "layout " + in_quotes(state.name) +
               " has an event that only some of its callbacks have heard; its next tick delivers the rest";
    }
    return std::nullopt;
}

WrittenSnapshot write_layout(const Layout& layout, int version, SnapshotUse use) {
    LayoutState& state = Access::layout_state(layout);
    TaggedWriter writer;
    Serializer serializer(state.engine_state, writer);
    serializer.add_layout(state);
    return write_snapshot(serializer, version, use);
}

WrittenSnapshot write_game(Engine& engine, int version) {
    TaggedWriter writer;
    Serializer serializer(Access::engine_state(engine), writer);
    add_whole_game(serializer);
    return write_snapshot(serializer, version, SnapshotUse::file);
}

std::uint64_t hash_layout(const Layout& layout) {
    LayoutState& state = Access::layout_state(layout);
    const EngineState::Busy busy(state.engine_state);
    Digest digest;
    Serializer serializer(state.engine_state, digest);
    serializer.add_layout(state);
    write_layouts(serializer);
    return digest.value();
}

std::uint64_t hash_game(Engine& engine) {
    const EngineState::Busy busy(Access::engine_state(engine));
    Digest digest;
    Serializer serializer(Access::engine_state(engine), digest);
    add_whole_game(serializer);
    write_layouts(serializer);
    write_engine(serializer);
    return digest.value();
}

}  // namespace strata::detail
