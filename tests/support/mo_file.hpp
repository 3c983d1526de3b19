// Writes gettext's binary format.
#pragma once

#include <map>
#include <string>

namespace strata::test {

inline std::string mo_file(const std::map<std::string, std::string>& messages, bool big_endian = false) {
    std::string tables, strings;
    const auto put = [&](std::size_t value) {
        for (int byte = 0; byte < 4; ++byte)
            tables += static_cast<char>(value >> 8 * (big_endian ? 3 - byte : byte));
    };
    const std::size_t count = messages.size();
    for (const std::size_t value :
         std::initializer_list<std::size_t>{0x950412DE, 0, count, 28, 28 + 8 * count, 0, 0})
        put(value);
    for (const bool sources : {true, false}) {
        for (const auto& [source, translation] : messages) {
            put((sources ? source : translation).size());
            put(28 + 16 * count + strings.size());
            strings += (sources ? source : translation) + '\0';
        }
    }
    return tables + strings;
}

}  // namespace strata::test
