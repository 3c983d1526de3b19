#include "api/subscriber_table.hpp"

namespace strata::detail {
namespace {

using Subscribers = std::vector<std::shared_ptr<Subscriber>>;

// Returns how many it has moved.
template <class Test> std::size_t move_subscribers(Subscribers& from, Subscribers& to, const Test& test) {
    for (std::shared_ptr<Subscriber>& subscriber : from) {
        if (test(*subscriber)) to.push_back(std::move(subscriber));
    }
    return std::erase(from, nullptr);
}

template <class Test> void move_subscribers(SubscriberTable& from, Subscribers& to, const Test& test) {
    for (auto bucket = from.buckets.begin(); bucket != from.buckets.end();) {
        from.count -= move_subscribers(bucket->second, to, test);
        bucket = bucket->second.empty() ? from.buckets.erase(bucket) : std::next(bucket);
    }
}

}  // namespace

void SubscriberTable::add(std::shared_ptr<Subscriber> subscriber) {
    Subscribers& bucket = buckets[bucket_of(subscriber->source, subscriber->tag)];
    bucket.push_back(std::move(subscriber));
    ++count;
    ++churn;
}

void SubscriberTable::retag(Instance source, std::string_view tag, std::string_view new_tag,
                            FunctionRef<void(const Subscriber&)> moved) {
    const auto bucket = buckets.find(bucket_of(source, tag));
    if (bucket == buckets.end()) return;
    Subscribers due;
    count -= move_subscribers(bucket->second, due, [&](const Subscriber& each) {
        return each.source == source && each.tag == tag && !each.is_cancelled();
    });
    for (const std::shared_ptr<Subscriber>& subscriber : due) {
        subscriber->tag = new_tag;
        add(subscriber);
        moved(*subscriber);
    }
}

Subscribers SubscriberTable::take(FunctionRef<bool(Instance)> test) {
    Subscribers due;
    move_subscribers(*this, due,
                     [&](const Subscriber& each) { return !each.finished() && test(each.source); });
    if (delivering) taken.insert(taken.end(), due.begin(), due.end());
    return due;
}

void SubscriberTable::remove_finished_if_due() {
    if (delivering || 2 * churn <= count) return;
    Scratch<std::shared_ptr<Subscriber>> finished;  // freed last, since what they captured may subscribe
    move_subscribers(*this, finished, [](const Subscriber& each) { return each.finished(); });
    churn = 0;
}

}  // namespace strata::detail
