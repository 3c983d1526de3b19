#include "formats/json.hpp"

#include "base/background.hpp"
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/within_memory.hpp"
#include "formats/json_text.hpp"
#include "formats/source_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

using Value = nlohmann::ordered_json;
using PackedArrays = std::vector<std::vector<std::uint32_t>>;

constexpr std::size_t max_packed_numbers = std::size_t{1} << 28;

// The library's destructor needs memory for a value that holds others, and so ends a program that has none.
void dismantle(Value& value) {
    if (auto* items = value.get_ptr<Value::array_t*>()) {
        for (Value& item : *items) dismantle(item);
        items->clear();
    } else if (auto* members = value.get_ptr<Value::object_t*>()) {
        for (auto& member : *members) dismantle(member.second);
        members->clear();
    }
}

// Builds the tree from the parser's events. The library's own builder knows no limit on depth, spends sixteen
// bytes on a tile, and searches an ordered object for every key that it adds.
class TreeBuilder {
public:
    TreeBuilder(const std::filesystem::path& path, const JsonFile::Text& text,
                std::span<const std::string_view> packed_keys, PackedArrays& packed)
        : path_(path), text_(text.bytes), start_(text.start), packed_keys_(packed_keys), packed_(packed) {}
    TreeBuilder(const TreeBuilder&) = delete;
    TreeBuilder& operator=(const TreeBuilder&) = delete;
    ~TreeBuilder() {
        for (Container& container : open_) std::ranges::for_each(container.values, dismantle);
    }

    // Parses the text, or else its copy with escaped controls.
    std::unique_ptr<Value> build(const std::optional<std::string>& escaped = {}) {
        parsed_ = escaped ? std::string_view(*escaped) : text_;
        Value::sax_parse(parsed_.data(), parsed_.data() + parsed_.size(), this);
        return std::make_unique<Value>(std::move(open_.front().values.front()));
    }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Value::binary_t& /*value*/) { return false; }
    bool number_unsigned(std::uint64_t value) {
        if (!open_.back().packs || !std::in_range<std::uint32_t>(value)) return add(value);
        open_.back().numbers.push_back(static_cast<std::uint32_t>(value));
        return true;
    }
    bool key(std::string& name) {
        open_.back().keys.push_back(std::move(name));
        return true;
    }

    bool start_object(std::size_t /*size*/) { return open(false); }
    bool end_object() {
        Container& members = open_.back();
        auto& object = (place() = Value::object()).get_ref<Value::object_t&>();
        object.reserve(members.keys.size());
        for (std::size_t i = 0; i < members.keys.size(); ++i) {
            object.emplace_back(std::move(members.keys[i]), std::move(members.values[i]));
        }
        return close();
    }

    bool start_array(std::size_t /*size*/) {
        const std::vector<std::string>& keys = open_.back().keys;
        return open(!keys.empty() && std::ranges::count(packed_keys_, keys.back()) > 0);
    }
    bool end_array() {
        if (open_.back().numbers.empty()) {
            (place() = Value::array()).get_ref<Value::array_t&>() = std::move(open_.back().values);
        } else {
            packed_.push_back(std::move(open_.back().numbers));
            place() = Value::binary({}, packed_.size() - 1);
        }
        return close();
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Value::exception& error) {
        // The library's message reads "[its code] its place - the cause", and may quote a very long token.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string_view::npos ? dash + 3 : cause.find(']') + 2, 200);
        const FileKind kind = file_kind(path_, text_);
        if (kind.is_other_than(FileSyntax::json))
            fail(ErrorCode::bad_file, path_text(path_) + ": expected JSON" + kind.remark());
        const std::size_t offset = offset_before_escaping(text_, parsed_, position - 1);
        const std::string place = start_ == 0 ? line_and_column(text_, offset)
                                              : line_and_column(read_source_file(path_), start_ + offset);
        fail(ErrorCode::bad_file, path_text(path_) + ": " + place + ": " + std::string(cause));
    }

private:
    struct Container {
        bool packs = false;
        std::vector<std::string> keys{};
        Value::array_t values{};
        std::vector<std::uint32_t> numbers{};
    };

    bool open(bool packs) {
        stop_if_given_up();
        if (open_.size() > max_source_nesting) {
            fail(ErrorCode::limit_exceeded, path_text(path_) + ": values are nested more than " +
                                                std::to_string(max_source_nesting) + " deep");
        }
        add(nullptr);
        open_.push_back({packs});
        return true;
    }
    // Where the open container goes. It is filled there, so that no temporary ever holds a tree.
    Value& place() { return open_[open_.size() - 2].values.back(); }
    bool close() {
        open_.pop_back();
        return true;
    }
    bool add(Value value) {
        Container& container = open_.back();
        if (std::exchange(container.packs, false)) {
            for (const std::uint32_t number : std::exchange(container.numbers, {})) {
                container.values.emplace_back(number);
            }
        }
        container.values.push_back(std::move(value));
        return true;
    }

    const std::filesystem::path& path_;
    std::string_view text_, parsed_;
    std::size_t start_;
    std::span<const std::string_view> packed_keys_;
    PackedArrays& packed_;
    std::vector<Container> open_{1};
};

// Appends the keys that lead from one value to another, if it lies there.
bool trace(const Value& from, const Value* target, std::string& keys) {
    if (&from == target) return true;
    if (!from.is_structured()) return false;
    const std::size_t length = keys.size();
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        keys += from.is_array() ? "[" + std::to_string(index) + "]" : (length > 0 ? "." : "") + child.key();
        if (trace(*child, target, keys)) return true;
        keys.resize(length);
    }
    return false;
}

}  // namespace

JsonFile::JsonFile(const std::filesystem::path& path, std::initializer_list<std::string_view> packed_keys,
                   const JsonRules& rules)
    : JsonFile(Text{read_source_file(path, rules.max_bytes)}, path, packed_keys, rules) {}

JsonFile::JsonFile(const Text& source, std::filesystem::path path,
                   std::initializer_list<std::string_view> packed_keys, const JsonRules& rules)
    : path_(std::move(path)), keys_(source.keys) {
    const std::string_view text = source.bytes;
    const auto check = [&](std::size_t count, std::size_t limit, const std::string& what) {
        if (count <= limit) return;
        fail(ErrorCode::limit_exceeded, path_text(path_) + ": it has " + std::to_string(count) + " " + what +
                                            ", where the limit is " + std::to_string(limit));
    };
    if (text.size() > rules.max_values) {
        const JsonCounts counts = count_json_values(text, packed_keys);
        check(counts.values, rules.max_values, "values");
        check(counts.packed, max_packed_numbers, "cells");
    }
    root_ = within_memory(path_, [&] {
        return TreeBuilder(path_, source, packed_keys, packed_)
            .build(rules.raw_controls ? escape_controls(text) : std::nullopt);
    });
}

JsonFile::~JsonFile() {
    dismantle(*root_);
}

Json::operator bool() const {
    return value_ != nullptr && !value_->is_null();
}

bool Json::is_object() const {
    return *this && value_->is_object();
}

bool Json::is_array() const {
    return *this && (value_->is_array() || value_->is_binary());
}

bool Json::is_string() const {
    return *this && value_->is_string();
}

bool Json::is_number() const {
    return *this && value_->is_number();
}

bool Json::is_integer() const {
    return *this && value_->is_number_integer();
}

bool Json::is_bool() const {
    return *this && value_->is_boolean();
}

Json Json::at(std::string_view key) const {
    expect(is_object(), "an object");
    const Json member = find(key);
    if (member.value_ == nullptr) fail(in_quotes(key) + " is missing");
    return member;
}

Json Json::find(std::string_view key) const {
    if (!*this) return {file_, nullptr};
    expect(is_object(), "an object");
    for (const auto& [name, value] : value_->get_ref<const Value::object_t&>()) {
        if (name == key) return {file_, &value};
    }
    return {file_, nullptr};
}

std::vector<Json> Json::items() const {
    if (!*this) return {};
    expect(value_->is_array(), value_->is_binary() ? "an array of more than numbers" : "an array");
    std::vector<Json> items;
    items.reserve(value_->size());
    for (const Value& item : *value_) items.push_back({file_, &item});
    return items;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    if (!*this) return {};
    expect(is_object(), "an object");
    std::vector<std::pair<std::string_view, Json>> members;
    for (const auto& [name, value] : value_->get_ref<const Value::object_t&>()) {
        members.emplace_back(name, Json(file_, &value));
    }
    return members;
}

std::span<const std::uint32_t> Json::packed() const {
    if (*this && value_->is_binary()) return file_->packed_[value_->get_binary().subtype()];
    for (const Json item : items()) {
        item.expect(item.value_->is_number_unsigned() && item.number() <= UINT32_MAX,
                    "a whole number from 0 to 4294967295");
    }
    expect(!*this || value_->empty(), "under a packed key");
    return {};
}

bool Json::boolean() const {
    expect(is_bool(), "true or false");
    return value_->get<bool>();
}

double Json::number() const {
    expect(is_number(), "a number");
    return value_->get<double>();
}

int Json::integer() const {
    const std::int64_t whole = integer64();
    expect(std::in_range<int>(whole), "a whole number of 32 bits");
    return static_cast<int>(whole);
}

std::int64_t Json::integer64() const {
    const double value = number();
    expect(value == std::floor(value) && std::abs(value) < 0x1p63, "a whole number");
    return value_->get<std::int64_t>();
}

const std::string& Json::string() const {
    expect(is_string(), "a string");
    return value_->get_ref<const std::string&>();
}

Color Json::color() const {
    const std::optional<Color> color = parse_hex_color(string());
    if (!color) fail(in_quotes(string()) + " is not a colour");
    return *color;
}

std::filesystem::path Json::path() const {
    const std::string& written = string();
    return resolve_path(file_->path(), written);
}

std::string Json::written() const {
    return *this ? value_->dump() : "null";
}

std::string Json::place() const {
    if (file_ == nullptr) return "a missing value";
    std::string keys = file_->keys_;
    trace(*file_->root_, value_, keys);
    return path_text(file_->path()) + (keys.empty() ? "" : ": ") + keys;
}

void Json::fail(std::string_view cause, ErrorCode code) const {
    detail::fail(code, place().append(": ").append(cause));
}

void Json::expect(bool holds, std::string_view what) const {
    if (holds) return;
    std::string found = value_ == nullptr ? "nothing" : is_array() ? "array" : value_->type_name();
    if (is_number()) found = value_->dump();
    fail("expected " + std::string(what) + ", but found " + found);
}

}  // namespace strata::detail
