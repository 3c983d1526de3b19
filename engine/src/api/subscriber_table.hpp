// The subscribers of one Event.
#pragma once

#include "api/access.hpp"

#include <strata/detail/event_hub.hpp>

namespace strata::detail {

struct Subscriber : Listener {
    Subscriber(ListenerDirectory& directory, Instance from, const Filter* among, std::string_view name,
               EventHub::Callback callback)
        : Listener(directory), source(from), tag(name), fn(std::move(callback)) {
        if (among != nullptr) filter = *among;
    }

    Instance source;  // null with a filter
    std::optional<Filter> filter;
    std::string tag;
    EventHub::Callback fn;
};

struct SubscriberTable {
    // Calls fn(subscriber) for those made with exactly this source and tag.
    template <class Fn> void each(Instance source, std::string_view tag, const Fn& fn) const {
        if (buckets.empty()) return;
        const auto bucket = buckets.find(bucket_of(source, tag));
        if (bucket == buckets.end()) return;
        for (const std::shared_ptr<Subscriber>& subscriber : bucket->second) {
            if (subscriber->source == source && subscriber->tag == tag) fn(*subscriber);
        }
    }

    void add(std::shared_ptr<Subscriber> subscriber);
    // Calls moved(subscriber) for each, once it has the new tag.
    void retag(Instance source, std::string_view tag, std::string_view new_tag,
               FunctionRef<void(const Subscriber&)> moved);
    // Takes out those whose sources pass a test.
    std::vector<std::shared_ptr<Subscriber>> take(FunctionRef<bool(Instance)> test);
    // Only once it is worth a pass over them all, so that the cost for each subscription is constant.
    void remove_finished_if_due();

    static std::size_t bucket_of(Instance source, std::string_view tag) {
        return std::hash<Instance>{}(source) ^ std::hash<std::string_view>{}(tag);
    }

    std::unordered_map<std::size_t, std::vector<std::shared_ptr<Subscriber>>> buckets;
    std::size_t count = 0;
    std::size_t churn = 0;   // subscribers added, or seen to have ended, since the last removal
    bool has_event = false;  // or else it holds what has been carried in before the Event was made
    bool delivering = false;
    std::vector<std::shared_ptr<Subscriber>> taken;  // during that delivery, which still points to them
};

}  // namespace strata::detail
