// How many characters go on a line.
#pragma once

#include "text/typesetting.hpp"

namespace strata::detail {

struct FilledLine {
    std::size_t end = 0;  // one past its last character
    double width = 0;
    bool is_cramped = false;  // a wider box could change it
};

// Fills a line from a character on. It takes the lead from the first, and gives tabs their widths.
FilledLine fill_line(Typesetting& text, std::size_t first, const TextLayout::Rules& rules);

}  // namespace strata::detail
