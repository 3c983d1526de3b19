/// @file
/// Events of a game's or a behaviour's own.
#pragma once

#include <strata/detail/event_hub.hpp>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

namespace strata {

namespace detail {
template <class... Details> class CompletionCallbacks;
}

/// A kind of occurrence that a system posts and others subscribe to. Each has a source (an instance, or null
/// for the layout), a tag and copyable `Details`. Keep it in Layout::state; it must not outlive its engine.
///
/// A subscription costs nothing until its source and tag come up. One with an empty tag hears every tag.
template <class... Details> class Event {
public:
    /// Is given the source and the details.
    using Callback = std::function<void(Instance, Details...)>;

    /// One with no subscribers, for the instances of a layout.
    explicit Event(Layout layout) : hub_(layout, detail::type_number<Tuple>()) {}

    /// Hears one instance until it is destroyed, or the layout itself if `source` is `Instance{}`. If the
    /// instance is carried, the same Event of its new layout's state takes the subscription over.
    Subscription subscribe(Instance source, std::string_view tag, Callback fn) {
        return hub_.subscribe(source, nullptr, tag, untyped(std::move(fn)));
    }
    /// Hears every instance that passes a filter.
    Subscription subscribe(const Filter& filter, std::string_view tag, Callback fn) {
        return hub_.subscribe({}, &filter, tag, untyped(std::move(fn)));
    }
    /// Cancels the subscriptions that were made with exactly this source and tag.
    void cancel(Instance source, std::string_view tag) { hub_.cancel(source, tag); }

    /// Whether a subscriber may hear an instance's occurrences of a tag. It takes predicates as true.
    bool may_be_heard(Instance source, std::string_view tag) const { return hub_.may_be_heard(source, tag); }

    /// Queues an occurrence for `deliver`.
    void post(Instance source, std::string_view tag, Details... details) {
        if (count_ == queue_.size()) queue_.emplace_back();
        Occurrence& posted = queue_[count_++];
        posted.source = source;
        posted.tag = tag;
        posted.details = {std::move(details)...};
    }
    /// Tells the subscribers, oldest first, of what was posted before this call. Destroyed sources are
    /// skipped. If a callback throws, the next call carries on after it. Does nothing inside its callbacks.
    void deliver() {
        if (count_ == 0) return;
        hub_.deliver([this] {
            for (const std::size_t end = count_; sent_ < end; ++sent_) {
                current_ = queue_[sent_];  // a callback may post, and so move the queue
                hub_.send(current_.source, current_.tag, &current_.details);
            }
            std::rotate(queue_.data(), queue_.data() + sent_, queue_.data() + count_);
            count_ -= sent_;
            sent_ = 0;
        });
    }

    /// How many occurrences wait to be delivered. Inside a callback, its own is not among them.
    std::size_t pending_count() const { return count_ - first_pending(); }
    /// Lists those for saving, and no subscriptions. See Archive.
    template <class AnArchive> void fields(AnArchive& archive) {
        static constexpr std::string_view names = "0123456789";
        static_assert(sizeof...(Details) <= names.size());
        if (pending_count() == 0 && !archive.loading()) return;
        archive.records("pending", pending_count(), [&](std::size_t index) {
            if (archive.loading()) post({}, {}, AnArchive::template blank<Details>()...);
            Occurrence& each = queue_[archive.loading() ? count_ - 1 : first_pending() + index];
            archive("source", each.source);
            archive("tag", each.tag);
            std::apply(
                [&](Details&... details) {
                    [[maybe_unused]] std::size_t at = 0;
                    (archive(names.substr(at++, 1), details), ...);
                },
                each.details);
        });
    }

private:
    template <class...> friend class detail::CompletionCallbacks;

    using Tuple = std::tuple<Details...>;

    struct Occurrence {
        Instance source;
        std::string tag;
        Tuple details;
    };

    std::size_t first_pending() const { return hub_.is_past_first() ? sent_ + 1 : sent_; }

    static detail::EventHub::Callback untyped(Callback fn) {
        if (!fn) return nullptr;
        return [fn = std::move(fn)](Instance source, const void* details) {
            std::apply([&](const Details&... each) { fn(source, each...); },
                       *static_cast<const Tuple*>(details));
        };
    }

    detail::EventHub hub_;
    std::vector<Occurrence> queue_;  // entries past `count_` are kept for their memory
    std::size_t count_ = 0;
    std::size_t sent_ = 0;
    Occurrence current_;
};

namespace detail {

/// A callback for one source, in the form that an Event takes. An empty one stays empty, to be refused.
template <class... Details>
std::function<void(Instance, Details...)> ignoring_source(std::function<void(Details...)> fn) {
    if (!fn) return nullptr;
    return [fn = std::move(fn)](Instance, Details... details) { fn(details...); };
}

}  // namespace detail

}  // namespace strata
