#pragma once

#include "text/code_classes.hpp"

namespace strata::detail {

// Finds where characters start, by the rules for extended grapheme clusters in Unicode's annex 29.
class GraphemeBreaker {
public:
    // Takes the next code point. The first always starts a character.
    bool starts_character(char32_t code);

private:
    bool joins(GraphemeClass next) const;

    GraphemeClass last_ = GraphemeClass::control;
    GraphemeClass base_ = GraphemeClass::control;  // what the latest marks and joiners follow
    bool has_virama_ = false;                      // since the base
    bool half_flag_ = false;
};

}  // namespace strata::detail
