// JSON whose errors give the file, the place and the cause. Only json.cpp compiles the parser.
#pragma once

#include "formats/source_file.hpp"

#include <strata/color.hpp>
#include <strata/error.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace strata::detail {

class JsonFile;

// One value of a JsonFile, which must outlive it. Asking for the wrong type throws `bad_file`.
class Json {
public:
    // A missing value.
    Json() = default;
    // False if it is missing or null.
    explicit operator bool() const;

    bool is_object() const;
    bool is_array() const;
    bool is_string() const;
    bool is_number() const;
    bool is_integer() const;
    bool is_bool() const;

    // A member that must be there, though it may be null.
    Json at(std::string_view key) const;
    // A member that may be missing, as this object may be.
    Json find(std::string_view key) const;
    // In the file's order. A missing or null value has none.
    std::vector<Json> items() const;
    std::vector<std::pair<std::string_view, Json>> members() const;
    // An array under one of the file's packed keys, whose items must be whole numbers of 32 bits.
    std::span<const std::uint32_t> packed() const;

    bool boolean() const;
    double number() const;
    int integer() const;
    std::int64_t integer64() const;
    const std::string& string() const;
    Color color() const;                 // "#RRGGBB" or "#AARRGGBB"
    std::filesystem::path path() const;  // resolved against the file

    // The same, with a fallback for a missing or null value: `layer.find("opacity").number_or(1)`.
    bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    double number_or(double fallback) const { return *this ? number() : fallback; }
    int integer_or(int fallback) const { return *this ? integer() : fallback; }
    std::string string_or(std::string_view fallback) const {
        return *this ? string() : std::string(fallback);
    }

    // As JSON, without what its packed arrays hold.
    std::string written() const;

    // The file, and the keys that lead here: "a.json: layers[2].name". It searches, so it is for errors only.
    std::string place() const;
    // Throws "<place>: <cause>".
    [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::bad_file) const;

private:
    friend class JsonFile;

    Json(const JsonFile* file, const nlohmann::ordered_json* value) : file_(file), value_(value) {}
    void expect(bool holds, std::string_view what) const;

    const JsonFile* file_ = nullptr;
    const nlohmann::ordered_json* value_ = nullptr;
};

// What a kind of JSON file may hold.
struct JsonRules {
    std::uintmax_t max_bytes = max_source_file_bytes;
    std::size_t max_values = max_source_values;  // outside packed arrays
    bool raw_controls = false;                   // line breaks and tabs may stand in strings as they are
};

// A parsed file. Throws `not_found`, `bad_file` with line and column, or `limit_exceeded` for size and
// nesting.
class JsonFile {
public:
    // Arrays of numbers under the packed keys take four bytes an item, and are read by Json::packed alone.
    explicit JsonFile(const std::filesystem::path& path,
                      std::initializer_list<std::string_view> packed_keys = {}, const JsonRules& rules = {});
    // For a file that has been read already, or one value of it.
    struct Text {
        std::string_view bytes;
        std::size_t start = 0;  // in the file
        std::string keys{};     // that lead to the value
    };
    JsonFile(const Text& source, std::filesystem::path path,
             std::initializer_list<std::string_view> packed_keys = {}, const JsonRules& rules = {});
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile();

    const std::filesystem::path& path() const { return path_; }
    Json root() const { return {this, root_.get()}; }

private:
    friend class Json;

    std::filesystem::path path_;
    std::string keys_;
    std::unique_ptr<nlohmann::ordered_json> root_;
    std::vector<std::vector<std::uint32_t>> packed_;
};

}  // namespace strata::detail
