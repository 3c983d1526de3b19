/// @file
/// The subscribers of an Event, whatever its details. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/layout.hpp>

#include <memory>

namespace strata::detail {

struct SubscriberTable;

class EventHub {
public:
    using Callback = std::function<void(Instance, const void* details)>;

    /// `details` is the `type_number` of what its occurrences hold.
    EventHub(Layout layout, std::uint32_t details);
    EventHub(const EventHub&) = delete;
    EventHub& operator=(const EventHub&) = delete;
    ~EventHub();

    /// With a filter, `source` plays no part.
    Subscription subscribe(Instance source, const Filter* filter, std::string_view tag, Callback fn);
    void cancel(Instance source, std::string_view tag);
    /// Has the subscribers of a source and a tag hear another, and shows each one's callback to `moved`.
    void retag(Instance source, std::string_view tag, std::string_view new_tag,
               FunctionRef<void(const Callback&)> moved);
    bool may_be_heard(Instance source, std::string_view tag) const;

    /// Runs `sends` with the layout held, unless a delivery is already under way.
    void deliver(FunctionRef<void()> sends);
    /// Whether the oldest occurrence is being heard, or has been by all although the last of them threw.
    bool is_past_first() const;
    /// After an exception, the next call must be for the same occurrence, and carries on with it.
    void send(Instance source, std::string_view tag, const void* details);

private:
    void set_half_delivered(bool is);

    Layout layout_;
    std::shared_ptr<SubscriberTable> table_;
    // The ranks of the subscribers who have yet to hear the occurrence under way lie between these two.
    std::uint64_t heard_ = 0;
    std::uint64_t last_ = 0;
    bool half_delivered_ = false;  // whether there are any
};

}  // namespace strata::detail
