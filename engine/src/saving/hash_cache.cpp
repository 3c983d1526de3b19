#include "saving/hash_cache.hpp"

namespace strata::detail {

HashCache& HashCache::open(Serializer& serializer) {
    std::shared_ptr<HashCache>& cache = serializer.layout_state->hash_cache;
    const std::uint64_t revision = serializer.registry().revision;
    if (!cache || cache->is_open_ || cache->registry_revision_ != revision ||
        std::ranges::any_of(cache->lists_, [](const auto& each) { return each->list == nullptr; })) {
        cache = std::make_shared<HashCache>();
        cache->registry_revision_ = revision;
        World& world = serializer.world();
        world.writes.start(world.instances().slot_count());
    }
    serializer.here().cache = cache;
    cache->is_open_ = true;
    for (const auto& [table, entry] : cache->volatile_) table->touch(entry);
    cache->volatile_.clear();
    for (const std::shared_ptr<OrderedTable>& list : cache->lists_) {
        for (const std::uint64_t entry : list->stale) cache->watchers_.notify(list->topic(entry));
    }
    for (const Layer layer : cache->layers_) {
        if (!Access::is_current(layer)) cache->watchers_.notify(Access::key(layer));
    }
    cache->layers_.clear();
    for (const LayerIndex layer : serializer.world().layers.by_age())
        cache->layers_.push_back(Access::part<Layer>(*serializer.layout_state, layer));
    return *cache;
}

std::uint64_t HashCache::hash_entry(Serializer& serializer, EntryTable* table, std::uint64_t entry,
                                    FunctionRef<void()> fields) {
    const std::uint64_t digest = serializer.hash_apart(fields);
    ++serializer.world().stats.entries_hashed;
    if (table == nullptr) return digest;
    watchers_.forget(*table, entry);
    if (serializer.is_volatile) {
        volatile_.emplace_back(table, entry);
    } else {
        for (const std::uint64_t topic : serializer.topics) watchers_.watch(*table, entry, topic);
    }
    return digest;
}

void HashCache::hash_instances(Serializer& serializer, FunctionRef<void(Slot)> fields) {
    World& world = serializer.world();
    world.settle();
    keys_.resize(world.instances().slot_count());
    instances_.digests.resize(keys_.size());
    world.writes.drain([&](Slot slot) {
        const InstanceData& data = world.data(slot);
        const InstanceKey before = std::exchange(keys_[slot], data.key);
        if (before != 0 && (before != data.key || data.dying)) watchers_.notify(before);
        // The world says when an instance's neighbours change, so it need not watch them.
        const auto list = [&] { fields(slot); };
        instances_.set(slot, data.key == 0 ? 0 : hash_entry(serializer, nullptr, slot, list));
    });
    serializer.digest->add(instances_.sum);
}

void HashCache::hash_pool(Serializer& serializer, ComponentPool& pool, bool trusted,
                          FunctionRef<void(Slot)> fields) {
    // Keeping track of a few would cost more than hashing them.
    constexpr std::size_t too_few = 32;
    const ComponentArray& array = pool.array();
    const std::size_t count = array.keys.size();
    const auto digest_at = [&](EntryTable* table, std::size_t place) {
        return hash_entry(serializer, table, place, [&] {
            serializer.digest->add(place);
            const Slot slot = pool.owner(static_cast<std::uint32_t>(place));
            if (slot == none) return;
            serializer.digest->add(serializer.world().instances().serial(slot));
            const bool strayed =
                serializer.strays_from(pool.find(slot), pool.type().size, [&] { fields(slot); });
            serializer.is_volatile |= strayed && !trusted;
        });
    };
    if (count <= too_few) {
        std::uint64_t sum = 0;
        for (std::size_t place = 0; place < count; ++place) sum += digest_at(nullptr, place);
        return serializer.digest->add(sum);
    }

    const auto [known, is_new] = pools_.try_emplace(&pool);
    DenseTable& table = known->second;
    pool.track();
    pool.stop_counting_writes();  // it has been registered since, and both would drain `changed`
    if (is_new || array.all_lent) table.stale.fill(count);
    for (std::size_t place = count; place < table.digests.size(); ++place) {
        table.set(place, 0);
        forget(table, place);
    }
    table.digests.resize(count);
    const auto take = [&](const PlaceSet& places) {
        for (std::size_t at = places.next(0); at < count; at = places.next(at + 1)) table.stale.insert(at);
    };
    take(array.lent);
    take(array.changed);
    // In a tick, a system may yet write to the one that it is stepping.
    if (!serializer.layout_state->ticking) array.changed.drain([](std::size_t) {});
    table.stale.drain([&](std::size_t place) {
        if (place < count) table.set(place, digest_at(&table, place));
    });
    serializer.digest->add(table.sum);
}

std::shared_ptr<OrderedTable> HashCache::add_list() {
    return lists_.emplace_back(std::make_shared<OrderedTable>());
}

}  // namespace strata::detail
