#include "api/subscriber_table.hpp"
#include "base/scope_guard.hpp"

namespace strata::detail {
namespace {

// An Event that a state makes shares its table with the layout, so that subscribers can be carried there.
std::shared_ptr<SubscriberTable> table_for_event(LayoutState& layout_state, std::uint32_t details) {
    if (layout_state.states.made == StateBag::by_game) return std::make_shared<SubscriberTable>();
    for (EventKind kind{layout_state.states.made, details, 0};; ++kind.back()) {
        std::shared_ptr<SubscriberTable>& table = layout_state.subscriber_tables[kind];
        if (!table) table = std::make_shared<SubscriberTable>();
        if (!std::exchange(table->has_event, true)) return table;
    }
}

}  // namespace

EventHub::EventHub(Layout layout, std::uint32_t details)
    : layout_(layout), table_(table_for_event(Access::layout_state(layout), details)) {}

EventHub::~EventHub() {
    set_half_delivered(false);
    const SubscriberTable ended = std::exchange(*table_, {});
}

void EventHub::set_half_delivered(bool is) {
    if (std::exchange(half_delivered_, is) != is && layout_)
        Access::owner(layout_)->events_half_delivered += is ? 1 : -1;
}

Subscription EventHub::subscribe(Instance source, const Filter* filter, std::string_view tag, Callback fn) {
    LayoutState& layout_state = Access::layout_state(layout_);
    require_callback(fn);
    if (filter != nullptr) Access::selector(layout_state, *filter);
    if (source != Instance()) Access::index_in(layout_state, source);
    table_->remove_finished_if_due();

    const auto added = std::make_shared<Subscriber>(layout_state.engine_state.listeners(), source, filter,
                                                    tag, std::move(fn));
    if (source != Instance()) Access::end_with(*added, source);
    table_->add(added);
    return Access::subscription(layout_state, *added, topic_of("event", tag));
}

void EventHub::retag(Instance source, std::string_view tag, std::string_view new_tag,
                     FunctionRef<void(const Callback&)> moved) {
    table_->retag(source, tag, new_tag, [&](const Subscriber& subscriber) { moved(subscriber.fn); });
}

void EventHub::cancel(Instance source, std::string_view tag) {
    table_->each(source, tag, [](Subscriber& subscriber) {
        if (!subscriber.filter) subscriber.cancel();
    });
}

bool EventHub::may_be_heard(Instance source, std::string_view tag) const {
    LayoutState& layout_state = Access::layout_state(layout_);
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
    const EngineState::Busy busy(Access::layout_state(layout_).engine_state);
    {
        const auto delivering = set_for_scope(table_->delivering, true);
        sends();
    }
    if (!table_->taken.empty()) std::exchange(table_->taken, {}).clear();
    table_->remove_finished_if_due();
}

bool EventHub::is_past_first() const {
    return table_->delivering || (last_ != 0 && !half_delivered_);
}

void EventHub::send(Instance source, std::string_view tag, const void* details) {
    SubscriberTable& table = *table_;
    const bool from_layout = source == Instance();
    if (last_ == 0) last_ = Access::layout_state(layout_).engine_state.listeners().last_id + 1;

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
        if (subscriber->rank() <= heard_) continue;
        if (subscriber->rank() >= last_ || !(from_layout || source.alive())) break;
        heard_ = subscriber->rank();
        set_half_delivered(subscriber != due.back());
        if (subscriber->active() && (!subscriber->filter || source.is(*subscriber->filter)))
            subscriber->fn(source, details);
        if (subscriber->finished()) ++table.churn;
    }
    heard_ = last_ = 0;
    set_half_delivered(false);
}

}  // namespace strata::detail
