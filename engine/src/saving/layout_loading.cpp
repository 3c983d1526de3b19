// Reads what layout_saving.cpp writes, all or nothing.
#include "base/log.hpp"
#include "runtime/layout_transaction.hpp"
#include "saving/id_order.hpp"
#include "saving/layout_saving.hpp"
#include "saving/made_images.hpp"
#include "saving/overlay_saving.hpp"
#include "saving/states.hpp"
#include "saving/transition_saving.hpp"

namespace strata::detail {
namespace {

class SnapshotLoader {
public:
    SnapshotLoader(EngineState& engine, std::span<const std::byte> bytes, Restore restore)
        : engine_(engine), reader_(bytes), serializer_(engine, reader_), restore_(restore) {}

    Layout load(int newest_version, const std::function<void(Layout)>& subscribe) {
        read_kind(newest_version);
        const std::string missing_assets =
            blaming_the_save([this] { return load_asset_sources(serializer_); });

        std::optional<EngineStatesBackup> backup;
        try {
            LayoutTransaction transaction(engine_);
            if (takes_engine_states()) backup.emplace(engine_);
            if (restore_ == Restore::game) transaction.retire_saved_layouts();
            read_game(missing_assets, transaction);
            made_images().apply(serializer_);
            run_hooks(subscribe);
            for (const SavedLayout& layout : serializer_.layouts) layout.state->world.draw_index.keep_up();
            transaction.commit();
            if (claims_) engine_.router().claims = std::move(*claims_);
            serializer_.enter(current_);
            warn_of_ignored();
            return engine_.owner().has_overlay(archive().layout()) ? engine_.owner().current()
                                                                   : archive().layout();
        } catch (...) {
            made_images().undo(engine_.images());
            if (backup) backup->put_back();
            throw;
        }
    }

private:
    Archive& archive() { return serializer_.archive; }
    SavedMadeImages& made_images() { return archive().state<SavedMadeImages>(); }
    // Version 1 held none, so they stay as they are.
    bool takes_engine_states() const { return restore_ != Restore::layout && version_ >= 2; }

    void read_kind(int newest) {
        reader_.begin_record();
        if (!archive()("version", version_) || version_ < 1) archive().refuse("it has no version");
        if (version_ > newest) {
            fail(ErrorCode::bad_file,
                 "the save is of version " + std::to_string(version_) +
                     ", which is newer than this program reads: " + std::to_string(newest));
        }
        if (version_ >= 2) archive()("whole_game", serializer_.whole_game);
        if (serializer_.whole_game && restore_ == Restore::layout)
            fail(ErrorCode::invalid_argument, "the snapshot is of a whole game; use restore_game");
        if (serializer_.whole_game) restore_ = Restore::game;
        if (restore_ != Restore::game) return;
        if (engine_.in_tick()) {
            fail(ErrorCode::invalid_argument, "a whole game cannot be replaced in the middle of a tick; use "
                                              "Engine::defer, or give load_game "
                                              "LoadOptions, with which it waits for the tick's end");
        }
        // Saves that were asked for earlier are of the game that is being replaced.
        engine_.reach_safe_point(SafePoint::tick_end);
        engine_.reach_safe_point(SafePoint::removal);
    }

    // What a setter refuses is the save's fault, and not the caller's.
    template <class Fn> auto blaming_the_save(const Fn& fn) -> decltype(fn()) {
        try {
            return fn();
        } catch (const Error& error) {
            if (error.code() == ErrorCode::invalid_argument || error.code() == ErrorCode::stale_handle)
                reader_.fail(cause_of(error));
            throw;
        }
    }

    void read_game(const std::string& missing_assets, LayoutTransaction& transaction) {
        try {
            blaming_the_save([&] {
                made_images().read(serializer_);
                read_layouts();
                read_engine(transaction);
                read_contents();
                reader_.end_record();
            });
        } catch (const Error& error) {
            if (error.code() != ErrorCode::not_found || missing_assets.empty()) throw;
            fail(error.code(), cause_of(error) + missing_assets);
        }
    }

    void read_layouts() {
        LoadedIds ids(serializer_);
        serializer_.each_layout("layouts", [&](std::size_t index) {
            LayoutDef def;
            serialize_definition(archive(), def);
            LayoutState& layout = Access::layout_state(engine_.owner().add_layout(def));
            engine_.give_back_seed(layout);  // it has its own generator
            layout.restoring = true;
            serializer_.add_layout(layout);
            serializer_.enter(index);
            serialize_layout_properties(serializer_);
            serialize_instances(serializer_, [&](std::size_t number) { ids.prepare(index, number); });
        });
        ids.finish();
    }

    // Before the contents, whose installs and constructors may look at the engine.
    void read_engine(LayoutTransaction& transaction) {
        if (serializer_.whole_game) archive()("current", current_);
        if (current_ > 0 && current_ >= serializer_.layouts.size())
            archive().refuse("there is no such layout");
        serializer_.enter(current_);
        if (serializer_.whole_game) {
            transaction.set_overlays(load_overlays(serializer_));
            claims_ = load_routed_input(serializer_);
        }
        // It is an overlay if the game has no other saved layout.
        LayoutState* const resumed = serializer_.layout_state;
        if (restore_ == Restore::game && resumed != nullptr && !engine_.overlays().shows(*resumed))
            engine_.go_to(*resumed);
        if (serializer_.whole_game) serialize_transition(serializer_);

        seeds_ = engine_.seeds();
        archive()("seed", seeds_.base);
        archive()("seeded_layouts", seeds_.used);
        restore_seeds();
        if (takes_engine_states()) serialize_engine_states(serializer_);
    }

    void restore_seeds() {
        LayoutSeeds& seeds = engine_.seeds();
        // Going back to a checkpoint must not deal out a level's seed a second time.
        if (restore_ == Restore::layout) seeds.used = std::max(seeds.used, seeds_.used);
        if (takes_engine_states()) seeds = seeds_;
    }

    void read_contents() {
        std::size_t count = 0;
        serializer_.each_layout("contents", [&](std::size_t) {
            if (serializer_.layout_state == nullptr) archive().refuse("there is no such layout");
            serialize_contents(serializer_);
            ++count;
        });
        if (count != serializer_.layouts.size()) archive().refuse("a layout has no contents");
    }

    // Whatever the hooks draw from the generators, the game goes on with the saved ones.
    void run_hooks(const std::function<void(Layout)>& subscribe) {
        std::vector<Random> generators;
        generators.reserve(serializer_.layouts.size());
        for (const SavedLayout& layout : serializer_.layouts) generators.push_back(layout.state->random);
        for (std::size_t index = 0; index < generators.size(); ++index) {
            serializer_.enter(index);
            serializer_.layout_state->restoring = false;
            PostponedError error;
            announce_components(serializer_, error);
            error.rethrow();
        }
        for (const SavedLayout& layout : serializer_.layouts) {
            if (subscribe) subscribe(Access::part<Layout>(*layout.state));
        }
        for (std::size_t index = 0; index < generators.size(); ++index)
            serializer_.layouts[index].state->random = generators[index];
        restore_seeds();
    }

    void warn_of_ignored() const {
        std::string names;
        for (const std::string_view name : reader_.ignored()) {
            if (name != "engine_states" || takes_engine_states()) names += ' ' + in_quotes(name);
        }
        if (!names.empty()) log_warning("the save has fields that this program does not read:" + names);
    }

    EngineState& engine_;
    TaggedReader reader_;
    Serializer serializer_;
    Restore restore_;
    int version_ = 0;
    std::size_t current_ = 0;
    LayoutSeeds seeds_;
    std::optional<std::vector<InputRouter::Claim>> claims_;
};

}  // namespace

Layout read_snapshot(Engine& engine, std::span<const std::byte> bytes, int newest_version, Restore restore,
                     const std::function<void(Layout)>& subscribe) {
    if (bytes.empty()) fail(ErrorCode::invalid_argument, "the snapshot is empty");
    Access::engine_state(engine).images().cache().free_outdated();
    const auto keeps_assets = Access::engine_state(engine).images().pause_freeing();
    return SnapshotLoader(Access::engine_state(engine), bytes, restore).load(newest_version, subscribe);
}

}  // namespace strata::detail
