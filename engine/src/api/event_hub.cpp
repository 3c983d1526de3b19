#include "api/access.hpp"
#include "base/scope_guard.hpp"

#include <strata/detail/event_hub.hpp>

namespace strata::detail {
namespace {

struct Subscriber : Listener {
    Subscriber(ListenerDirectory& directory, Instance from, const Filter* among, std::string_view name,
               EventHub::Callback callback)
        : Listener(directory), source(from), tag(name), fn(std::move(callback)) {
        if (among != nullptr) filter = *among;
    }

    bool is_for(Instance from, std::string_view name) const { return source == from && tag == name; }

    Instance source;  // null with a filter
    std::optional<Filter> filter;
    std::string tag;
    EventHub::Callback fn;
};

std::size_t bucket_of(Instance source, std::string_view tag) {
    return std::hash<Instance>{}(source) ^ std::hash<std::string_view>{}(tag);
}

}  // namespace

struct EventHub::Table {
    // Calls fn(subscriber) for those made with exactly this source and tag.
    template <class Fn> void each(Instance source, std::string_view tag, const Fn& fn) const {
        if (buckets.empty()) return;
        const auto bucket = buckets.find(bucket_of(source, tag));
        if (bucket == buckets.end()) return;
        for (const std::unique_ptr<Subscriber>& subscriber : bucket->second) {
            if (subscriber->is_for(source, tag)) fn(*subscriber);
        }
    }

    // Only once it is worth a pass over them all, so that the cost for each subscription is constant.
    void remove_finished_if_due() {
        if (delivering || 2 * churn <= count) return;
        Scratch<std::unique_ptr<Subscriber>> finished;  // freed last, since what they captured may subscribe
        for (auto bucket = buckets.begin(); bucket != buckets.end();) {
            for (std::unique_ptr<Subscriber>& subscriber : bucket->second) {
                if (subscriber->finished()) finished.push_back(std::move(subscriber));
            }
            count -= std::erase(bucket->second, nullptr);
            bucket = bucket->second.empty() ? buckets.erase(bucket) : std::next(bucket);
        }
        churn = 0;
    }

    void set_half_delivered(bool is) {
        if (std::exchange(half_delivered, is) != is && layout)
            Access::owner(layout)->events_half_delivered += is ? 1 : -1;
    }

    Layout layout;
    std::unordered_map<std::size_t, std::vector<std::unique_ptr<Subscriber>>> buckets;
    std::size_t count = 0;
    std::size_t churn = 0;  // subscribers added, or seen to have ended, since the last removal
    bool delivering = false;
    // The ranks of the subscribers who have yet to hear the occurrence under way: between `heard` and `last`.
    std::uint64_t heard = 0;
    std::uint64_t last = 0;
    bool half_delivered = false;  // whether there are any
};

EventHub::EventHub(Layout layout) : table_(std::make_unique<Table>()) {
    Access::layout_state(layout);
    table_->layout = layout;
}

EventHub::~EventHub() {
    table_->set_half_delivered(false);
}

Subscription EventHub::subscribe(Instance source, const Filter* filter, std::string_view tag, Callback fn) {
    LayoutState& layout_state = Access::layout_state(table_->layout);
    require_callback(fn);
    if (filter != nullptr) Access::selector(layout_state, *filter);
    if (source != Instance()) Access::index_in(layout_state, source);
    table_->remove_finished_if_due();

    Subscriber& added = *table_->buckets[bucket_of(source, tag)].emplace_back(std::make_unique<Subscriber>(
        layout_state.engine_state.listeners(), source, filter, tag, std::move(fn)));
    if (source != Instance()) added.end_with(layout_state.world, Access::key(source));
    ++table_->count;
    ++table_->churn;
    return Access::subscription(layout_state, added, topic_of("event", tag));
}

void EventHub::cancel(Instance source, std::string_view tag) {
    table_->each(source, tag, [](Subscriber& subscriber) {
        if (!subscriber.filter) subscriber.cancel();
    });
}

bool EventHub::may_be_heard(Instance source, std::string_view tag) const {
    LayoutState& layout_state = Access::layout_state(table_->layout);
    const Slot slot = Access::index_in(layout_state, source);
    bool heard = false;
    const auto ask = [&](const Subscriber& subscriber) {
        if (heard || !subscriber.active()) return;
        heard = subscriber.filter
                    ? may_match(layout_state.world, Access::selector(layout_state, *subscriber.filter), slot)
                    : subscriber.source == source;
    };
    for (const Instance key : {source, Instance()}) {
        table_->each(key, tag, ask);
        if (!tag.empty()) table_->each(key, {}, ask);
    }
    return heard;
}

void EventHub::deliver(FunctionRef<void()> sends) {
    if (table_->delivering) return;
    const EngineState::Busy busy(Access::layout_state(table_->layout).engine_state);
    {
        const auto delivering = set_for_scope(table_->delivering, true);
        sends();
    }
    table_->remove_finished_if_due();
}

bool EventHub::is_past_first() const {
    return table_->delivering || (table_->last != 0 && !table_->half_delivered);
}

void EventHub::send(Instance source, std::string_view tag, const void* details) {
    Table& table = *table_;
    const bool from_layout = source == Instance();
    if (table.last == 0) table.last = Access::layout_state(table.layout).engine_state.listeners().last_id + 1;

    Scratch<Subscriber*> due;
    const auto gather = [&](Instance key, bool filtered) {
        const auto add = [&](Subscriber& subscriber) {
            if (subscriber.filter.has_value() == filtered) due.push_back(&subscriber);
        };
        table.each(key, tag, add);
        if (!tag.empty()) table.each(key, {}, add);
    };
    gather(source, false);
    if (!from_layout) gather({}, true);
    std::ranges::sort(due, {}, &Subscriber::rank);

    for (Subscriber* subscriber : due) {
        if (subscriber->rank() <= table.heard) continue;
        if (subscriber->rank() >= table.last || !(from_layout || source.alive())) break;
        table.heard = subscriber->rank();
        table.set_half_delivered(subscriber != due.back());
        if (subscriber->active() && (!subscriber->filter || source.is(*subscriber->filter)))
            subscriber->fn(source, details);
        if (subscriber->finished()) ++table.churn;
    }
    table.heard = table.last = 0;
    table.set_half_delivered(false);
}

}  // namespace strata::detail
