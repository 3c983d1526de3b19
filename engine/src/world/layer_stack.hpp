// A layout's layers: their properties, their order, and which indices are in use.
#pragma once

#include "base/index_map.hpp"

#include <strata/layer_def.hpp>

#include <memory>
#include <span>

namespace strata::detail {

// A layer's properties other than its transform, which CameraRig holds.
struct LayerInfo {
    std::string name;
    double opacity = 1;
    bool visible = true;
    bool pixel_snap = false;
    // Cells depend on these, so they change through World.
    RenderCells render_cells = RenderCells::automatic;
    bool y_sort = false;
    YSortPoint y_sort_point = YSortPoint::position;
    bool collides = true;
    // What is done with its picture.
    bool lit = false;
    std::vector<Effect> effects{};
    LayerIndex mask = none;
    std::optional<Rect> clip{};
    Blend blend = Blend::normal;
};

// A removed layer leaves the order at once, but lingers for as long as its destroyed instances do. Only then
// is it freed, and its index goes to a later layer. So whatever outlasts a tick names a layer by its id.
class LayerStack {
public:
    const LayerInfo& operator[](LayerIndex index) const { return *entries_[index].info; }
    LayerInfo& operator[](LayerIndex index) { return *entries_[index].info; }
    // Every index is below this.
    LayerIndex index_count() const { return size32(entries_); }
    // Back to front.
    std::span<const LayerIndex> order() const { return order_; }
    std::span<const LayerIndex> lingering() const { return lingering_; }
    // Those of both lists, oldest first.
    std::vector<LayerIndex> by_age() const;

    LayerId id(LayerIndex index) const { return entries_[index].id; }
    // `none` once it has been freed.
    LayerIndex find(LayerId id) const {
        const auto same = static_cast<LayerIndex>(id);  // until an index is used again
        return same < entries_.size() && entries_[same].id == id ? same : indices_.find(same);
    }
    // These two also hold for an index that is free.
    bool is_removed(LayerIndex index) const { return entries_[index].is_removed; }
    bool is_free(LayerIndex index) const { return id(index) == no_layer_id; }
    // How many have been added, which is also the id of the next.
    std::uint32_t added() const { return added_; }
    void set_added(std::uint32_t count) { added_ = count; }

    // In front of the others.
    LayerIndex add(const LayerDef& def);
    void remove(LayerIndex index);
    void free(LayerIndex index);

    // The callbacks that hear of a lingering layer's instances may spawn more on it, which are destroyed in
    // turn. After some rounds it takes no more, or a callback that replaces what it hears of would never end.
    void count_round_of_removals();
    bool takes_instances(LayerIndex index) const { return entries_[index].rounds < most_rounds; }

    // Goes directly above another, or to the back if that is `none`. A removed one stays out.
    void restack(LayerIndex index, LayerIndex below);
    // False, and no change, unless it lists each layer once.
    bool set_order(const std::vector<LayerIndex>& order);

private:
    static constexpr int most_rounds = 8;

    struct Entry {
        std::unique_ptr<LayerInfo> info{};  // games hold views of the names
        LayerId id = no_layer_id;
        bool is_removed = false;
        int rounds = 0;
    };

    std::vector<Entry> entries_;
    std::vector<LayerIndex> order_;
    std::vector<LayerIndex> lingering_;
    std::vector<LayerIndex> free_;
    IndexMap indices_;  // by id
    std::uint32_t added_ = 0;
};

}  // namespace strata::detail
