#pragma once

#include "api/access.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/postponed_error.hpp"
#include "base/tagged.hpp"
#include "saving/handle_table.hpp"
#include "saving/registry.hpp"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace strata::detail {

// One of the layouts in a save. An instance's number there is its place in id order, and in a hash its
// serial number.
struct SavedLayout {
    LayoutState* state = nullptr;
    std::vector<InstanceKey> keys{};       // by number
    std::vector<std::uint32_t> numbers{};  // by slot; only when saving
    std::shared_ptr<HashCache> cache{};    // only when hashing
    // The components that a type starts with and a loaded instance still lacks.
    std::vector<std::pair<InstanceKey, const DefaultComponent*>> fresh{};
};

// What becomes of a handle into a layout that is not in the save.
enum class Elsewhere : std::uint8_t {
    refused,
    stale,
    verbatim,  // every handle is kept as it is, for a copy that never leaves the engine
};

// One pass over a game: what an Archive writes to or reads from, and the numbers that stand for instances.
//
// The functions below each handle one part of a layout in both directions, so that the two cannot drift
// apart.
class Serializer {
public:
    // Exactly one of the three is set.
    TaggedWriter* writer = nullptr;
    TaggedReader* reader = nullptr;
    Digest* digest = nullptr;

    Serializer(EngineState& engine, TaggedWriter& to)
        : writer(&to), archive(*this, Archive::Purpose::saving), engine_(engine) {}
    Serializer(EngineState& engine, TaggedReader& from)
        : reader(&from), archive(*this, Archive::Purpose::loading), engine_(engine) {}
    Serializer(EngineState& engine, Digest& into)
        : digest(&into), archive(*this, Archive::Purpose::hashing), elsewhere(Elsewhere::stale),
          engine_(engine) {}
    struct Comparing {};
    Serializer(EngineState& engine, Digest& into, Comparing /*tag*/)
        : digest(&into), archive(*this, Archive::Purpose::comparing), elsewhere(Elsewhere::stale),
          engine_(engine) {}

    static Serializer& of(const Archive& archive) { return archive.serializer_; }

    World& world() const { return layout_state->world; }
    EngineState& engine() const { return engine_; }
    SaveRegistry& registry() const { return engine().owner().state<SaveRegistry>(); }

    void add_layout(LayoutState& layout);
    // Turns to one of `layouts`, or to none.
    void enter(std::size_t index);
    SavedLayout& here() { return layouts[here_]; }
    // The index of the layout that a handle leads into. Unless that is in the save it gives none, or throws.
    std::optional<std::size_t> index_of(const LayoutState& layout, std::string_view noun);
    // Calls fn(index) for each layout. A whole game has a record for each in this field, and one layout has
    // its fields at the top.
    void each_layout(std::string_view field, FunctionRef<void(std::size_t)> fn);

    std::int64_t number_of(const SavedLayout& layout, Slot slot) const {
        return digest != nullptr ? static_cast<std::int64_t>(layout.state->world.instances().serial(slot))
                                 : std::int64_t{layout.numbers[slot]};
    }
    // The digest of what `fields` lists, whatever came before. It sets `topics` and `is_volatile`.
    std::uint64_t hash_apart(FunctionRef<void()> fields);
    // Calls `fields`, and says whether it listed any that lie outside an object and what that owns.
    bool strays_from(const void* object, std::size_t size, FunctionRef<void()> fields);

    // A name that is likely to come up again. A loaded one lasts as long as the bytes.
    void word(std::string_view& value) const;
    // A field that holds such a name, and must be there.
    void name(std::string_view field, std::string_view& value);
    // A field that holds an instance, which must be one of the layout's.
    void member(std::string_view field, Slot& slot);
    // These check the number.
    InstanceKey key_of_number(const SavedLayout& layout, std::int64_t number) const;
    Slot slot_of_number(std::int64_t number) { return slot_of(key_of_number(here(), number)); }
    // What stands for a stale handle in a save, and the handle that is loaded for that.
    std::int64_t stale_number(InstanceKey identity);
    Instance stale_handle(std::int64_t number);
    // The shared value that is next, which `contents` reads unless it has before.
    std::shared_ptr<const void> read_shared(std::uint32_t type,
                                            FunctionRef<std::shared_ptr<const void>()> contents);

    Archive archive;
    Elsewhere elsewhere = Elsewhere::refused;
    bool whole_game = false;
    HandleTable* table = nullptr;                  // if set, handles are stored as places in it
    std::function<void(Instance&)> meet_instance;  // if set, it is given each such field once that is done
    std::vector<SavedLayout> layouts;
    LayoutState* layout_state = nullptr;  // the one that has been entered

    // Handles that have gone stale get negative numbers as they come up, so that those which differ still do.
    std::unordered_map<InstanceKey, std::int64_t> stale_numbers;  // when saving
    std::unordered_map<std::int64_t, InstanceKey> stale_keys;     // when loading
    // The offset or digest of each shared value, by address and type; none while it is being written. They
    // are kept alive, so that no address is used twice.
    std::map<std::pair<std::shared_ptr<const void>, std::uint32_t>, std::optional<std::uint64_t>>
        shared_written;
    struct SharedRead {
        std::shared_ptr<const void> value{};
        std::size_t end = 0;
    };
    std::map<std::pair<std::size_t, std::uint32_t>, SharedRead> shared_read;  // by offset and type
    std::uint64_t shared_bytes = 0;                                           // of all of those
    std::size_t depth = 0;
    std::size_t fields_written = 0;
    std::size_t instances_named = 0;  // by handles that are not stale

    // When hashing: what the fields have named (see entry_watchers.hpp), and whether they depend on more.
    std::vector<std::uint64_t> topics;
    bool is_volatile = false;
    std::unordered_set<const void*> shared_with_handles;  // entries of `shared_written`

private:
    EngineState& engine_;
    std::size_t here_ = 0;
    std::unordered_map<const LayoutState*, std::size_t> indices_;
};

// layout_properties.cpp: time, layers, cameras and views.
void serialize_definition(Archive& archive, LayoutDef& def);
LayoutDef definition_of(const LayoutState& layout_state);
void serialize_layout_properties(Serializer& serializer);

// instances.cpp: poses, looks, Z order and hierarchy, and then which are destroyed. When loading,
// `before_spawn` is given the number of each instance.
void serialize_instances(Serializer& serializer, FunctionRef<void(std::size_t)> before_spawn);
void serialize_dying(Serializer& serializer);
// Two parts of that: one instance, and the hierarchy among the numbered. When loading, `slot` is none, and
// the instance is spawned on the layer that `place` gives for the saved one, and numbered.
void serialize_instance(Serializer& serializer, Slot slot, FunctionRef<Layer(Layer)> place);
void serialize_hierarchy(Serializer& serializer);

// components.cpp: components, and for a loaded layout the `on_added` hooks.
void serialize_components(Serializer& serializer);
// Of the numbered instances. It then adds the components that their types have gained.
void announce_components(Serializer& serializer, PostponedError& error);
// Two parts of loading: one instance's component, and finding what those types have gained.
void load_component(Serializer& serializer, const SaveRegistry::Component& entry, Slot slot);
void serialize_type_defaults(Serializer& serializer);

// overlaps.cpp: what collision events have reported.
void serialize_overlaps(Serializer& serializer);

// subscriptions.cpp: the order in which callbacks run.
void serialize_subscription_order(Serializer& serializer);
// Who made a subscription, by name. One that has no name here is left out, or is loaded as none.
void serialize_maker(Serializer& serializer, std::optional<std::uint32_t>& maker);

// archive_images.cpp: keeps the images that have been written and that came from no file.
AssetLease lease_made_images(Serializer& serializer);
// So far, each once and in order.
std::span<const ImageId> images_written(Serializer& serializer);
std::span<const std::uint32_t> sheets_written(Serializer& serializer);

// layout_saving.cpp: all of a layout that may refer to instances, of this layout or of another.
void serialize_contents(Serializer& serializer);

// Puts what `owner()` says in front of an error from `fn()`.
template <class Owner, class Fn>
void naming_in_errors(const Archive& archive, const Owner& owner, const Fn& fn) {
    try {
        fn();
    } catch (const Error& error) {
        fail(error.code(),
             owner() + (archive.hashing() ? " cannot be hashed: " : " cannot be saved: ") + cause_of(error));
    }
}

// For a component or a state that is in a save, and that the engine does not know.
[[noreturn]] void refuse_unregistered(std::string_view kind, std::string_view name);
// For a component or a state that is not registered. Saving throws, and hashing warns once for each type.
void report_unregistered(Serializer& serializer, std::string_view kind, std::uint32_t type,
                         const char* signature);

}  // namespace strata::detail
