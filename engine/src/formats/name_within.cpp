#include "formats/name_within.hpp"

#include "base/utf8.hpp"

#include <algorithm>

namespace strata::detail {

std::filesystem::path name_within(std::filesystem::path file, std::string part) {
    std::ranges::replace_if(part, [](char letter) { return letter == '/' || letter == '\\'; }, '|');
    std::string text;
    append_valid_utf8(text, part);
    return file.concat("#").concat(std::u8string(text.begin(), text.end()));
}

}  // namespace strata::detail
