// One view of Tiled's XML and JSON files, which mostly use the same names.
#pragma once

#include "base/fail.hpp"
#include "formats/json.hpp"

#include <strata/math.hpp>

#include <optional>

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming): the library's name
struct xml_node_struct;
}  // namespace pugi

namespace strata::detail::tiled {

// An XML element or a JSON object, whose file must outlive it. A value of the wrong kind throws `bad_file`.
class Node {
public:
    Node() = default;
    Node(const std::filesystem::path& file, Json json) : file_(&file), json_(json) {}
    Node(const std::filesystem::path& file, pugi::xml_node_struct* xml) : file_(&file), xml_(xml) {}

    explicit operator bool() const { return is_xml() || json_; }
    bool is_xml() const { return xml_ != nullptr; }
    Json json() const { return json_; }
    const std::filesystem::path& file() const { return *file_; }

    // Attributes or members.
    bool has(const char* name) const;
    std::string text(const char* name, std::string_view fallback = {}) const;
    double number(const char* name, double fallback = 0) const;
    Vec2 pair(const char* x, const char* y, Vec2 fallback = {}) const;
    int integer(const char* name, int fallback = 0) const;
    int at_least(int least, const char* name) const;
    std::uint32_t gid() const;
    bool flag(const char* name, bool fallback = false) const;
    std::optional<Color> color(const char* name) const;
    std::filesystem::path path(const char* name) const;  // empty if there is none
    // The index of a text among some names, or 0 if it is missing.
    int choice(const char* name, std::initializer_list<std::string_view> names) const;

    Node child(const char* name) const;
    // The items under a JSON key, or the XML elements of a name, or all of them if that is empty.
    std::vector<Node> list(const char* json_key, std::string_view xml_name) const;
    Node with(Json json) const { return {*file_, json}; }

    // All of it, written out again.
    std::string written() const;

    // For XML only.
    std::string_view tag() const;
    std::string_view content() const;

    [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::bad_file) const;
    // Gives this place to the errors of a call into the engine or another file.
    template <class Fn> auto blamed(Fn&& fn) const {
        try {
            return fn();
        } catch (const Error& error) {
            if (is_limit_of(file(), error)) throw;
            fail(cause_of(error),
                 error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code());
        }
    }

private:
    const std::filesystem::path* file_ = nullptr;
    pugi::xml_node_struct* xml_ = nullptr;
    Json json_;
};

// A parsed map, tileset or template, which is JSON or XML by its extension.
class Document {
public:
    // The kind is the root's XML name or JSON "type".
    Document(std::filesystem::path path, std::string_view kind);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    Node root() const;

private:
    std::filesystem::path path_;
    std::optional<JsonFile> json_;
    std::string text_;  // which the XML tree points into
    std::unique_ptr<pugi::xml_document> xml_;
};

}  // namespace strata::detail::tiled
