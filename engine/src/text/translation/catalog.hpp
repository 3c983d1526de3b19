// The messages of one gettext file.
#pragma once

#include "text/translation/plural_rule.hpp"

#include <strata/function_ref.hpp>

#include <filesystem>
#include <string>
#include <unordered_map>

namespace strata::detail {

inline constexpr std::size_t max_catalog_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_catalog_messages = 1'000'000;
inline constexpr std::size_t max_plural_forms = 100;

// As a file has it. The header is the translation of the empty key.
struct Message {
    std::string key{};
    std::optional<std::string> plural{};
    std::vector<std::string> forms{};
    std::size_t line = 0;  // 0 in a .mo file
};

std::string message_key(std::string_view context, std::string_view text);

// These give UTF-8 if the file is true to its charset, and leave out fuzzy and obsolete messages. They throw
// `bad_file` or `limit_exceeded`, in a message that starts with `file`.
void read_po(std::string_view bytes, const std::string& file, FunctionRef<void(Message&)> take);
void read_mo(std::string_view bytes, const std::string& file, FunctionRef<void(Message&)> take);
bool is_mo(std::string_view bytes);

// Converts from the charset that a header names. Throws as the readers do.
class CatalogCharset {
public:
    CatalogCharset(std::string_view header, std::string file);
    std::string to_utf8(std::string_view bytes) const;

private:
    std::string name_, file_;  // no name for UTF-8
};

class Catalog {
public:
    // Throws `not_found`, `bad_file` or `limit_exceeded`.
    explicit Catalog(const std::filesystem::path& path);

    // What its header calls its language, if anything.
    const std::string& stated_language() const { return language_; }
    // Null if it has no translation, or none for that count.
    const std::string* find(const std::string& key, std::optional<std::uint64_t> count) const;

private:
    void add(Message& message, const std::string& file);

    std::string language_;
    std::optional<PluralRule> rule_;  // whenever it has a plural
    std::unordered_map<std::string, std::vector<std::string>> forms_;
};

}  // namespace strata::detail
