// What a stream remembers of the parts that play has changed.
//
// The handle of an instance that is away is stale, and stays equal to its copies even through a save. The
// instance returns under that handle.
#pragma once

#include "streams/parcel.hpp"
#include "tilemap/chunk_edits.hpp"

namespace strata::detail {

// Which of a part's own instances one is. See PartPlacing.
struct Origin {
    void fields(Archive& archive);
    auto operator<=>(const Origin&) const = default;

    std::uint64_t name = 0;  // its digest
    std::uint32_t stage = 0;
    std::uint32_t number = 0;
};

struct TilePatch {
    void fields(Archive& archive);

    Origin map{};
    ChunkPlace chunk{};
    std::string runs{};
    std::optional<std::string>
        hidden{};  // the runs as they were made, while it is shown in a half placed part
};

struct KeptPart {
    bool has_changes() const { return !gone.empty() || !patches.empty() || parcel.member_count > 0; }
    // Calls fn(handle) for each but those that stand for what it keeps: `wanted`, and the parcel's members.
    void each_reference(FunctionRef<void(Instance)> fn);
    // And for those.
    void each_awaited(FunctionRef<void(Instance)> fn);
    void fields(Archive& archive);

    // Its own instances that are not to be made again, with what each is now; null if it was destroyed.
    std::map<Origin, Instance> gone;
    std::set<std::uint64_t> gone_names;  // those under which all are
    bool is_touch_up_spent = false;      // it has made a hero

    // The rest is kept only while it is away.
    std::map<Origin, Instance> wanted;  // those that are unchanged, and that something refers to
    std::vector<TilePatch> patches;
    Parcel parcel;                 // all that was in it and was not as it had been made
    std::vector<Instance> covers;  // for each member, the unchanged instance in front of it, if any
};

class KeptParts {
public:
    explicit KeptParts(Migrants& migrants) : migrants_(migrants) {}
    KeptParts(const KeptParts&) = delete;
    KeptParts& operator=(const KeptParts&) = delete;
    ~KeptParts();

    // Null if nothing is kept.
    const KeptPart* find(std::string_view name) const;
    std::span<TilePatch> patches_of(std::string_view name);
    // It is made for `fn` if need be, and dropped if that leaves it empty.
    void edit(const std::string& name, FunctionRef<void(KeptPart&)> fn);
    // All of its own instances will be made again, but for those that are elsewhere. So will all that was in
    // it, among them `guests`, which have come out of its parcel. Returns those that were in it.
    std::vector<Instance> forget(const std::string& name, std::vector<Instance> guests);
    std::size_t changed_count() const { return changed_count_; }

    bool refers_to(Instance instance) const;

    void fields(Archive& archive);

private:
    void list_references(KeptPart& part);
    void unlist_references(KeptPart& part);

    Migrants& migrants_;
    std::map<std::string, KeptPart, std::less<>> parts_;
    std::set<std::pair<Instance, KeptPart*>> references_;
    std::size_t changed_count_ = 0;
};

}  // namespace strata::detail
