// The tags of BMFont's text and XML kinds, which are the same names with the same attributes. Real files have
// attributes such as letter=""" and letter="<", which no XML parser would take.
#pragma once

#include <strata/function_ref.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strata::detail {

struct BmTag {
    std::string_view name{};  // a closing tag's starts with '/'
    std::vector<std::pair<std::string_view, std::string_view>> attributes{};
    std::size_t line = 1;
    bool is_xml = false;

    // With XML's entities replaced.
    std::optional<std::string> find(std::string_view key) const;
};

void each_bmfont_tag(std::string_view text, FunctionRef<void(const BmTag&)> take);

}  // namespace strata::detail
