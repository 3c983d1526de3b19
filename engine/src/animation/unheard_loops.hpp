// The instances whose loops are in no queue, by clip, so that a new listener finds its own without a scan.
#pragma once

#include <strata/clip.hpp>
#include <strata/instance.hpp>

#include <unordered_map>
#include <utility>
#include <vector>

namespace strata::detail {

class UnheardLoops {
public:
    using Ticket = std::uint32_t;  // 0 is none

    Ticket add(const Clip& clip, Instance instance) {
        if (by_clip_.size() >= next_sweep_) sweep();
        List& list = by_clip_[&clip];
        if (list.instances.empty()) list.name = clip.name;  // a freed clip may have had this address
        if (list.free.empty()) {
            list.instances.push_back(instance);
            return static_cast<Ticket>(list.instances.size());
        }
        const Ticket ticket = list.free.back();
        list.free.pop_back();
        list.instances[ticket - 1] = instance;
        return ticket;
    }
    // Clears the ticket. Nothing else happens unless it is that instance's.
    void remove(const Clip& clip, Instance instance, Ticket& ticket) {
        const Ticket given = std::exchange(ticket, 0);
        const auto found = given != 0 ? by_clip_.find(&clip) : by_clip_.end();
        if (found == by_clip_.end()) return;
        List& list = found->second;
        if (given > list.instances.size() || list.instances[given - 1] != instance) return;
        list.instances[given - 1] = {};
        list.free.push_back(given);
        if (list.free.size() < list.instances.size()) return;
        list.instances.clear();
        list.free.clear();
    }

    // An empty name stands for any clip.
    std::size_t count(std::string_view name) const {
        std::size_t sum = 0;
        for (const auto& [clip, list] : by_clip_)
            sum += list.is_named(name) ? list.instances.size() - list.free.size() : 0;
        return sum;
    }
    // Some of them are null.
    std::vector<Instance> playing(std::string_view name) const {
        std::vector<Instance> all;
        for (const auto& [clip, list] : by_clip_) {
            if (list.is_named(name)) all.insert(all.end(), list.instances.begin(), list.instances.end());
        }
        return all;
    }

private:
    struct List {
        bool is_named(std::string_view wanted) const { return wanted.empty() || wanted == name; }

        std::string name;
        std::vector<Instance> instances;
        std::vector<Ticket> free;
    };

    // An emptied list keeps its memory for the clip's next instance, until there are many such lists.
    void sweep() {
        std::erase_if(by_clip_, [](const auto& each) { return each.second.instances.empty(); });
        next_sweep_ = by_clip_.size() * 2 + spare_lists;
    }

    static constexpr std::size_t spare_lists = 64;

    std::unordered_map<const Clip*, List> by_clip_;
    std::size_t next_sweep_ = spare_lists;
};

}  // namespace strata::detail
