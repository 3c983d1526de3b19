#include "streams/kept_parts.hpp"

#include "base/scope_guard.hpp"

namespace strata::detail {

void Origin::fields(Archive& archive) {
    archive("name", name);
    archive("stage", stage, 0);
    archive("number", number, 0);
}

void TilePatch::fields(Archive& archive) {
    archive("map", map);
    archive("chunk", chunk);
    archive("runs", runs);
    archive("hidden", hidden, std::nullopt);
}

void KeptPart::each_reference(FunctionRef<void(Instance)> fn) {
    const auto if_set = [&](Instance handle) {
        if (handle != Instance()) fn(handle);
    };
    for (const auto& [origin, handle] : gone) if_set(handle);
    std::ranges::for_each(parcel.strangers(), if_set);
    std::ranges::for_each(covers, if_set);
}

void KeptPart::each_awaited(FunctionRef<void(Instance)> fn) {
    for (const auto& [origin, handle] : wanted) fn(handle);
    std::ranges::for_each(parcel.members(), fn);
}

void KeptPart::fields(Archive& archive) {
    archive("gone", gone, {});
    archive("gone_names", gone_names, {});
    archive("is_touch_up_spent", is_touch_up_spent, false);
    archive("wanted", wanted, {});
    if (archive.loading() || !patches.empty()) archive("patches", patches);
    if (archive.loading() || parcel.member_count > 0) archive("parcel", parcel);
    archive("covers", covers, {});
    if (archive.loading() && covers.size() != parcel.member_count) archive.refuse("a Z order is incomplete");
}

KeptParts::~KeptParts() {
    for (auto& [name, part] : parts_) unlist_references(part);
}

std::span<TilePatch> KeptParts::patches_of(std::string_view name) {
    const auto found = parts_.find(name);
    return found != parts_.end() ? std::span(found->second.patches) : std::span<TilePatch>();
}

const KeptPart* KeptParts::find(std::string_view name) const {
    const auto found = parts_.find(name);
    return found != parts_.end() ? &found->second : nullptr;
}

void KeptParts::edit(const std::string& name, FunctionRef<void(KeptPart&)> fn) {
    const auto entry = parts_.try_emplace(name).first;
    KeptPart& part = entry->second;
    unlist_references(part);
    const ScopeGuard list_again([&] {
        list_references(part);
        if (!part.has_changes() && part.wanted.empty()) parts_.erase(entry);
    });
    fn(part);
}

std::vector<Instance> KeptParts::forget(const std::string& name, std::vector<Instance> guests) {
    std::erase(guests, Instance());
    edit(name, [&](KeptPart& part) {
        guests.insert(guests.end(), part.parcel.members().begin(), part.parcel.members().end());
        part.is_touch_up_spent = false;
        part.patches = {};
        part.parcel = {};
        part.covers = {};
    });
    const std::unordered_set<Instance> dropped(guests.begin(), guests.end());
    std::unordered_set<Instance> away;
    std::vector<std::string> homes;
    for (auto& [each_name, part] : parts_) {
        away.insert(part.parcel.members().begin(), part.parcel.members().end());
        const auto is_dropped = [&](const auto& entry) { return dropped.contains(entry.second); };
        if (each_name == name || std::ranges::any_of(part.gone, is_dropped)) homes.push_back(each_name);
    }
    for (const std::string& home : homes) {
        edit(home, [&](KeptPart& part) {
            std::erase_if(part.gone, [&](const auto& entry) {
                const auto& [origin, now] = entry;
                const bool returns = dropped.contains(now) || (home == name && !now && !away.contains(now));
                if (dropped.contains(now)) part.wanted[origin] = now;  // so that handles lead to the new one
                if (returns) part.gone_names.erase(origin.name);
                return returns;
            });
        });
    }
    return guests;
}

bool KeptParts::refers_to(Instance instance) const {
    const auto first = references_.lower_bound({instance, nullptr});
    return first != references_.end() && first->first == instance;
}

void KeptParts::list_references(KeptPart& part) {
    part.each_reference([&](Instance handle) { references_.emplace(handle, &part); });
    part.each_awaited([&](Instance handle) { migrants_.awaited.insert(Access::identity(handle).key); });
    changed_count_ += part.has_changes() ? 1U : 0U;
}

void KeptParts::unlist_references(KeptPart& part) {
    part.each_reference([&](Instance handle) { references_.erase({handle, &part}); });
    part.each_awaited([&](Instance handle) { migrants_.awaited.erase(Access::identity(handle).key); });
    changed_count_ -= part.has_changes() ? 1U : 0U;
}

// All that is kept was hashed while it was in the layout, and is again when it returns.
void KeptParts::fields(Archive& archive) {
    if (archive.hashing()) {
        archive("changed_parts", changed_count_);
        return;
    }
    // The hero that a kept enemy was after may be in another layout by now.
    const auto leniently = set_for_scope(Serializer::of(archive).elsewhere, Elsewhere::stale);
    archive("kept", parts_);
    if (!archive.loading()) return;
    for (auto& [name, part] : parts_) list_references(part);
}

}  // namespace strata::detail
