// The order of a snapshot's parts.
#include "saving/serializer.hpp"
#include "base/log.hpp"

#include <strata/detail/layout_saving.hpp>

namespace strata::detail {

namespace {

void transfer_contents(Transfer& transfer) {
    const Simulation::Busy busy(transfer.engine());
    transfer_settings(transfer);
    transfer_instances(transfer);
    // Before components, whose `install` may subscribe. Which pairs have been reported is no part of a hash,
    // since it depends on who listens.
    if (!transfer.archive.hashing()) transfer_overlaps(transfer);
    transfer_components(transfer);
    transfer_states(transfer);
    transfer_dying(transfer);
    transfer.archive("random", transfer.stage->random);
}

void run_hooks(Transfer& transfer, const Layout& loaded) {
    const Simulation::Busy busy(Access::stage(loaded).simulation);
    const Random saved = transfer.stage->random;
    announce_components(transfer);
    transfer.stage->random = saved;  // whatever the hooks have drawn from it
}

void transfer_existing(Transfer& transfer, const Layout& layout) {
    transfer.stage = &Access::stage(layout);
    LayoutDef def = definition_of(*transfer.stage);
    transfer_definition(transfer.archive, def);
    transfer_contents(transfer);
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
    Transfer transfer(writer);
    writer.tag(Tag::record);
    transfer.archive("version", version);
    transfer_existing(transfer, layout);
    save_stale_places(transfer);
    writer.end_record();
    return writer.finish();
}

std::uint64_t hash_layout(const Layout& layout) {
    Digest digest;
    Transfer transfer(digest);
    transfer_existing(transfer, layout);
    return digest.value();
}

Layout read_layout(Engine& engine, std::span<const std::byte> bytes, int newest_version) {
    if (bytes.empty()) fail(ErrorCode::invalid_argument, "the snapshot is empty");
    TaggedReader reader(bytes);
    Transfer transfer(reader);
    reader.begin_record();
    check_version(transfer.archive, newest_version);
    Layout layout;
    try {
        try {
            LayoutDef def;
            transfer_definition(transfer.archive, def);
            layout = engine.add_layout(def);
            transfer.stage = &Access::stage(layout);
            transfer.engine().give_back_seed(*transfer.stage);  // it has its own generator
            transfer.stage->restoring = true;
            transfer_contents(transfer);
            reader.end_record();
        } catch (const Error& error) {
            // What a setter refuses is the save's fault, and not the caller's.
            if (error.code() == ErrorCode::invalid_argument || error.code() == ErrorCode::stale_handle)
                reader.fail(error.what());
            throw;
        }
        run_hooks(transfer, layout);
    } catch (...) {
        if (layout) engine.discard_layout(layout);
        throw;
    }
    warn_of_ignored(reader);
    return layout;
}

}  // namespace strata::detail
