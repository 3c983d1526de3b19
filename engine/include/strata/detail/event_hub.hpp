/// @file
/// The subscribers of an Event, whatever its details. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/layout.hpp>

#include <memory>

namespace strata::detail {

class EventHub {
public:
    using Callback = std::function<void(Instance, const void* details)>;

    explicit EventHub(Layout layout);
    ~EventHub();

    /// With a filter, `source` plays no part.
    Subscription subscribe(Instance source, const Filter* filter, std::string_view tag, Callback fn);
    void cancel(Instance source, std::string_view tag);
    bool may_be_heard(Instance source, std::string_view tag) const;

    /// Runs `sends` with the layout held, unless a delivery is already under way.
    void deliver(FunctionRef<void()> sends);
    /// Whether the oldest occurrence is being heard, or has been by all although the last of them threw.
    bool is_past_first() const;
    /// After an exception, the next call must be for the same occurrence, and carries on with it.
    void send(Instance source, std::string_view tag, const void* details);

private:
    struct Table;

    std::unique_ptr<Table> table_;
};

}  // namespace strata::detail
