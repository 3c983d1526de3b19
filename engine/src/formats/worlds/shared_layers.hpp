// Which of a layout's layers stand for which of its levels' layers.
#pragma once

#include "formats/levels/level_data.hpp"

namespace strata::detail {

// A state of the layout. It is no part of a state hash, which the layers themselves are.
class SharedLayers {
public:
    enum class Use : std::uint8_t { passing, lasting };

    // Adds one in front, for the level whose layout it is.
    Layer add_own(Layout layout, const LayerDef& def);
    // One for each of a level's, in that order from back to front. Those that are new are added. Asking again
    // gives the same ones.
    std::vector<Layer> share(Layout layout, std::span<const LayerData> layers, Use use);
    // Whether it was added for levels that can be unloaded, and no others use it.
    bool is_passing(Layer layer) const;

    void fields(Archive& archive);

private:
    // A layer as its level has it, whatever the game has done to it since.
    struct Entry {
        Layer layer{};
        std::uint32_t repeat = 0;  // how many of its name its level has behind it
        Vec2 parallax{1, 1};
        double scale = 1, opacity = 1;
        bool visible = true;
        bool is_games = false;
        bool takes_any_look = false;  // the game has hidden or faded it beforehand
        bool is_passing = false;
        std::vector<Layer> in_front{};  // those that some level has directly in front of it

        bool suits(const LayerDef& def, std::uint32_t its_repeat) const;
        void fields(Archive& archive);
    };

    static Entry entry_for(Layer layer, const LayerDef& def, std::uint32_t repeat);
    Entry* find(Layer layer);
    std::vector<Layer> candidates(Layout layout, const LayerDef& def, std::uint32_t repeat);
    bool put_in_front(Layer layer, Layer behind);
    void place_backmost(Layer layer, bool goes_behind);
    void forget_removed();

    std::vector<Entry> entries_;
    std::map<std::string, std::uint32_t> own_repeats_;  // while `add_own` is called
};

}  // namespace strata::detail
