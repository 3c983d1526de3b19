// The order of a snapshot's parts.
#include "saving/layout_saving.hpp"

#include "base/fail.hpp"
#include "base/log.hpp"
#include "saving/serializer.hpp"

namespace strata::detail {

namespace {

void serialize_contents(Serializer& serializer) {
    const EngineState::Busy busy(serializer.engine());
    serialize_layout_properties(serializer);
    serialize_instances(serializer);
    // Before components, whose `install` may subscribe. Which pairs have been reported is no part of a hash,
    // since it depends on who listens.
    if (!serializer.archive.hashing()) serialize_overlaps(serializer);
    serialize_components(serializer);
    serialize_states(serializer);
    serialize_dying(serializer);
    serializer.archive("random", serializer.layout_state->random);
}

void run_hooks(Serializer& serializer, const Layout& loaded) {
    const EngineState::Busy busy(Access::layout_state(loaded).engine_state);
    const Random saved = serializer.layout_state->random;
    announce_components(serializer);
    serializer.layout_state->random = saved;  // whatever the hooks have drawn from it
}

void serialize_existing(Serializer& serializer, const Layout& layout) {
    serializer.layout_state = &Access::layout_state(layout);
    LayoutDef def = definition_of(*serializer.layout_state);
    serialize_definition(serializer.archive, def);
    serialize_contents(serializer);
}

void check_version(Archive& archive, int newest) {
    int version = 0;
    if (!archive("version", version) || version < 1) archive.refuse("it has no version");
    if (version > newest) {
        fail(ErrorCode::bad_file, "the save is of version " + std::to_string(version) +
                                      ", which is newer than this program reads: " + std::to_string(newest));
    }
}

void warn_of_ignored(const TaggedReader& reader) {
    std::string names;
    for (const std::string_view name : reader.ignored()) names += " " + in_quotes(name);
    if (!names.empty()) log_warning("the save has fields that this program does not read:" + names);
}

}  // namespace

std::vector<std::byte> write_layout(const Layout& layout, int version) {
    TaggedWriter writer;
    Serializer serializer(writer);
    writer.tag(Tag::record);
    serializer.archive("version", version);
    serialize_existing(serializer, layout);
    save_stale_places(serializer);
    writer.end_record();
    return writer.finish();
}

std::uint64_t hash_layout(const Layout& layout) {
    Digest digest;
    Serializer serializer(digest);
    serialize_existing(serializer, layout);
    return digest.value();
}

Layout read_layout(Engine& engine, std::span<const std::byte> bytes, int newest_version) {
    if (bytes.empty()) fail(ErrorCode::invalid_argument, "the snapshot is empty");
    TaggedReader reader(bytes);
    Serializer serializer(reader);
    reader.begin_record();
    check_version(serializer.archive, newest_version);
    Layout layout;
    try {
        try {
            LayoutDef def;
            serialize_definition(serializer.archive, def);
            layout = engine.add_layout(def);
            serializer.layout_state = &Access::layout_state(layout);
            serializer.engine().give_back_seed(*serializer.layout_state);  // it has its own generator
            serializer.layout_state->restoring = true;
            serialize_contents(serializer);
            reader.end_record();
        } catch (const Error& error) {
            // What a setter refuses is the save's fault, and not the caller's.
            if (error.code() == ErrorCode::invalid_argument || error.code() == ErrorCode::stale_handle)
                reader.fail(cause_of(error));
            throw;
        }
        run_hooks(serializer, layout);
    } catch (...) {
        if (layout) engine.discard_layout(layout);
        throw;
    }
    warn_of_ignored(reader);
    return layout;
}

}  // namespace strata::detail
