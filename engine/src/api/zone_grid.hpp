#pragma once

#include "base/index_map.hpp"
#include "cells/collision_cells.hpp"

#include <strata/instance.hpp>

namespace strata::detail {

// At most one rectangle for each instance of a layout, found by place. That of a destroyed instance stays
// until a search comes upon it or its slot is reused.
class ZoneGrid {
public:
    struct Zone {
        Instance instance;
        Rect box;
    };

    explicit ZoneGrid(Layout layout);

    std::size_t size() const { return cells_.grid().size(); }
    bool empty() const { return size() == 0; }

    void set(Instance instance, const Rect& box);
    void erase(Instance instance);

    // These append the zones of living instances, in no order. The first two go by touching a region.
    void find_in(const Rect& region, std::vector<Zone>& out) { search_in(region, false, out); }
    void take_in(const Rect& region, std::vector<Zone>& out) { search_in(region, true, out); }
    void take_all(std::vector<Zone>& out);

private:
    void search_in(const Rect& region, bool takes, std::vector<Zone>& out);
    void hand_over(Proxy proxy, bool takes, std::vector<Zone>& out);
    void remove(Proxy proxy);

    LayoutState* layout_state_;
    CollisionCells cells_{{}};
    IndexMap proxies_;  // by slot
};

}  // namespace strata::detail
