#pragma once

#include <filesystem>
#include <string_view>

namespace strata::detail {

// Writes a file, and its folders if need be, so that a crash or a power cut at any moment leaves the old one
// or the new one, never a part. A link stays a link. It first clears the temporaries that killed writers left
// in the folder. Throws `platform`, saying that `what` cannot be written, and then the file is as it was.
void replace_file(const std::filesystem::path& path, std::string_view bytes, std::string_view what);

// Whether a file's name is that of one of `replace_file`'s temporaries.
bool is_temporary_name(std::string_view name);

}  // namespace strata::detail
