#include "saving/hashed_list.hpp"

#include "saving/hash_cache.hpp"

namespace strata::detail {
namespace {

// Two that are equal only cost a needless hash.
std::uint64_t topic_in(const HashedList* list, std::uint64_t id) {
    return digest_of(std::hash<const HashedList*>{}(list), id);
}

}  // namespace

std::uint64_t OrderedTable::topic(std::uint64_t entry) const {
    return topic_in(list, entry);
}

void OrderedTable::set(std::uint64_t entry, std::optional<std::uint64_t> digest) {
    auto next = digests.lower_bound(entry);
    const std::uint64_t before = next == digests.begin() ? 0 : std::prev(next)->second;
    const auto links = [&](std::uint64_t own) {
        return digest_of(before, own) +
               (next == digests.end() ? 0 : digest_of(own, next->second) - digest_of(before, next->second));
    };
    if (next != digests.end() && next->first == entry) {
        const std::uint64_t old = next->second;
        next = digests.erase(next);
        sum -= links(old);
    }
    if (!digest) return;
    sum += links(*digest);
    digests.emplace_hint(next, entry, *digest);
}

HashedList::~HashedList() {
    if (const std::shared_ptr<OrderedTable> table = table_.lock()) table->list = nullptr;
}

// One that comes and goes between two hashes leaves nothing behind.
void HashedList::note(std::uint64_t id, bool exists) {
    const std::shared_ptr<OrderedTable> table = table_.lock();
    if (exists || table->digests.contains(id)) {
        table->stale.insert(id);
    } else {
        table->stale.erase(id);
    }
}

void HashedList::hash(Archive& archive, std::string_view name, FunctionRef<std::vector<std::uint64_t>()> all,
                      FunctionRef<bool(std::uint64_t)> fields) {
    Serializer& serializer = Serializer::of(archive);
    HashCache& cache = *serializer.here().cache;
    std::shared_ptr<OrderedTable> table = table_.lock();
    if (!table) {
        table_ = table = cache.add_list();
        table->list = this;
        for (const std::uint64_t id : all()) table->stale.insert(table->stale.end(), id);
    }
    for (const std::uint64_t id : std::exchange(table->stale, {})) {
        bool counts = false;
        const std::uint64_t digest =
            cache.hash_entry(serializer, table.get(), id, [&] { counts = fields(id); });
        table->set(id, counts ? std::optional(digest) : std::nullopt);
    }
    if (!table->digests.empty()) archive(name, table->sum);
}

void HashedList::watch(Archive& archive, std::uint64_t id) const {
    Serializer::of(archive).topics.push_back(topic_in(this, id));
}

void list_constants(Archive& archive, FunctionRef<void()> fields) {
    Serializer::of(archive).strays_from(nullptr, 0, fields);
}

}  // namespace strata::detail
