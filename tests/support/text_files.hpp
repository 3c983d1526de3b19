// Writing small files for a loader to read, as people and other systems save them.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <locale>
#include <string>

namespace strata::test {

inline void write_text(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
}

inline std::string read_text(const std::filesystem::path& path) {
    std::ifstream in(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

// With a byte-order mark and CRLF.
inline std::string as_on_windows(const std::string& text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : text) saved += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    return saved;
}

// Makes streams write 1.234,5 for as long as it lives.
class DecimalCommas {
public:
    DecimalCommas() = default;
    DecimalCommas(const DecimalCommas&) = delete;
    DecimalCommas& operator=(const DecimalCommas&) = delete;
    ~DecimalCommas() { std::locale::global(before_); }

private:
    struct Marks : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };

    std::locale before_ = std::locale::global(std::locale(std::locale::classic(), new Marks));
};

}  // namespace strata::test
