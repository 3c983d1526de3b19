// What a file is, so that a loader which refuses it can say so.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace strata::detail {

// Which parser a file is for, if any.
enum class FileSyntax : std::uint8_t { other, json, xml, aseprite, atlas, font, unread_sound };

struct FileKind {
    std::string_view name{};    // with its article; empty if the kind is unknown
    std::string_view advice{};  // may be empty
    FileSyntax syntax = FileSyntax::other;

    // Whether it is known, and is not for that parser.
    bool is_other_than(FileSyntax wanted) const { return !name.empty() && syntax != wanted; }
    // "; this file is <name>; <advice>", to end a message. Empty if the kind is unknown.
    std::string remark() const;
};

// Judges by the first bytes, and by the extension where those do not tell. Among files of one syntax it goes
// by telltale words, which is good enough only for a message.
FileKind file_kind(const std::filesystem::path& path, std::string_view bytes);
// Reads the start of the file. One that cannot be read is of no known kind.
FileKind file_kind(const std::filesystem::path& path);

}  // namespace strata::detail
