#include "formats/worlds/shared_layers.hpp"

#include "api/undo.hpp"

#include <strata/archive.hpp>

#include <algorithm>
#include <ranges>

namespace strata::detail {

namespace {

std::vector<std::uint32_t> repeats_of_names(std::span<const LayerData> layers) {
    std::map<std::string_view, std::uint32_t> seen;
    std::vector<std::uint32_t> repeats;
    repeats.reserve(layers.size());
    for (const LayerData& layer : layers) repeats.push_back(seen[layer.def.name]++);
    return repeats;
}

bool has_layer(std::span<const Layer> layers, Layer layer) {
    return std::ranges::find(layers, layer) != layers.end();
}

}  // namespace

bool SharedLayers::Entry::suits(const LayerDef& def, std::uint32_t its_repeat) const {
    return layer.name() == def.name && repeat == its_repeat && parallax == def.parallax &&
           scale == def.scale && (takes_any_look || (opacity == def.opacity && visible == def.visible));
}

SharedLayers::Entry SharedLayers::entry_for(Layer layer, const LayerDef& def, std::uint32_t repeat) {
    return {layer, repeat, def.parallax, def.scale, def.opacity, def.visible};
}

SharedLayers::Entry* SharedLayers::find(Layer layer) {
    const auto found = std::ranges::find(entries_, layer, &Entry::layer);
    return found != entries_.end() ? &*found : nullptr;
}

bool SharedLayers::is_passing(Layer layer) const {
    const auto found = std::ranges::find(entries_, layer, &Entry::layer);
    return found != entries_.end() && found->is_passing;
}

Layer SharedLayers::add_own(Layout layout, const LayerDef& def) {
    const Layer layer = layout.add_layer(def);
    if (!entries_.empty()) entries_.back().in_front.push_back(layer);
    entries_.push_back(entry_for(layer, def, own_repeats_[def.name]++));
    return layer;
}

// Takes up the backmost layer of the name that the game has made, if no other stands for this one yet.
std::vector<Layer> SharedLayers::candidates(Layout layout, const LayerDef& def, std::uint32_t repeat) {
    std::vector<Layer> found;
    for (const Entry& entry : entries_) {
        if (entry.suits(def, repeat)) found.push_back(entry.layer);
    }
    if (!found.empty()) return found;
    for (const Layer layer : layout.layers()) {
        if (layer.name() != def.name || find(layer) != nullptr) continue;
        Entry entry{layer, repeat, layer.parallax(), layer.scale()};
        entry.is_games = true;
        entry.takes_any_look = layer.opacity() != 1 || !layer.visible();
        if (!entry.suits(def, repeat)) continue;
        entries_.push_back(entry);
        return {layer};
    }
    return {};
}

// It takes along what must stay in front of it. False if that would undo another level's order, or move one
// of the game's own. An order that has been asked for before is not enforced again, since the game may have
// changed it.
bool SharedLayers::put_in_front(Layer layer, Layer behind) {
    std::vector<Layer>& known = find(behind)->in_front;
    if (has_layer(known, layer)) return true;
    const std::vector<Layer> all = layer.layout().layers();
    const std::span up_to_it(all.begin(), std::ranges::find(all, behind) + 1);
    std::vector<Layer> moving;
    if (has_layer(up_to_it, layer)) moving.push_back(layer);
    for (std::size_t at = 0; at < moving.size(); ++at) {
        const Entry& entry = *find(moving[at]);
        if (entry.layer == behind || entry.is_games) return false;
        for (const Layer next : entry.in_front) {
            if (has_layer(up_to_it, next) && !has_layer(moving, next)) moving.push_back(next);
        }
    }
    for (const Layer each : std::views::reverse(up_to_it)) {
        if (has_layer(moving, each)) each.move_above(behind);
    }
    known.push_back(layer);
    return true;
}

// For a level's first layer: next to the other levels' layers, or else behind the game's.
void SharedLayers::place_backmost(Layer layer, bool goes_behind) {
    std::vector<Layer> others = layer.layout().layers();
    std::erase_if(others, [this](Layer each) { return find(each) == nullptr; });
    if (others.empty()) return layer.move_to_bottom();
    goes_behind ? layer.move_below(others.front()) : layer.move_above(others.back());
}

std::vector<Layer> SharedLayers::share(Layout layout, std::span<const LayerData> layers, Use use) {
    forget_removed();
    if (UndoLog& log = undo_log_of(layout); log.is_open()) {
        log.add([this, entries = entries_, order = layout.layers()] {
            entries_ = entries;
            for (const Layer layer : order) {
                if (layer) layer.move_to_top();
            }
        });
    }
    const std::vector<std::uint32_t> repeats = repeats_of_names(layers);
    std::vector<std::vector<Layer>> choices;
    choices.reserve(layers.size());
    for (const LayerData& layer : layers)
        choices.push_back(candidates(layout, layer.def, repeats[choices.size()]));
    const bool shares_any = !std::ranges::all_of(choices, &std::vector<Layer>::empty);

    std::vector<Layer> chosen;
    for (std::size_t at = 0; at < layers.size(); ++at) {
        const auto found = std::ranges::find_if(
            choices[at], [&](Layer each) { return at == 0 || put_in_front(each, chosen.back()); });
        if (found != choices[at].end()) {
            chosen.push_back(*found);
            if (use == Use::lasting) find(*found)->is_passing = false;
            continue;
        }
        const LayerDef& def = layers[at].def;
        const Layer added = layout.add_layer(def);
        if (at == 0) {
            place_backmost(added, shares_any || def.name == color_layer_name);
        } else {
            added.move_above(chosen.back());
            find(chosen.back())->in_front.push_back(added);
        }
        entries_.emplace_back(entry_for(added, def, repeats[at])).is_passing = use == Use::passing;
        chosen.push_back(added);
    }
    return chosen;
}

void SharedLayers::forget_removed() {
    // What was behind a layer stays behind what was in front of it.
    for (const Entry& removed : entries_) {
        if (removed.layer) continue;
        for (Entry& entry : entries_) {
            if (&entry == &removed || std::erase(entry.in_front, removed.layer) == 0) continue;
            for (const Layer next : removed.in_front) {
                if (next != removed.layer && !has_layer(entry.in_front, next)) entry.in_front.push_back(next);
            }
        }
    }
    std::erase_if(entries_, [](const Entry& entry) { return !entry.layer; });
}

void SharedLayers::Entry::fields(Archive& archive) {
    archive("layer", layer);
    archive("repeat", repeat, 0);
    archive("parallax", parallax, {1, 1});
    archive("scale", scale, 1);
    archive("opacity", opacity, 1);
    archive("visible", visible, true);
    archive("games", is_games, false);
    archive("any_look", takes_any_look, false);
    archive("passing", is_passing, false);
    archive("in_front", in_front);
}

void SharedLayers::fields(Archive& archive) {
    if (archive.hashing()) return;
    forget_removed();
    archive("layers", entries_);
    if (!archive.loading()) return;
    std::set<Layer> all;
    for (const Entry& entry : entries_) {
        if (!entry.layer || entry.layer.layout() != archive.layout() || !all.insert(entry.layer).second)
            archive.refuse("a level's layer is none of its layout's, or is listed twice");
    }
    for (Entry& entry : entries_)
        std::erase_if(entry.in_front, [&](Layer layer) { return !all.contains(layer); });
}

}  // namespace strata::detail
