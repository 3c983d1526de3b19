// Reading sounds and music, with a device or without.
#pragma once

#include "audio/device.hpp"
#include "audio/mixer.hpp"

namespace strata::detail {

// The one spelling of a file's path. Throws `not_found`; `what` is "sound" or "music".
std::filesystem::path find_sound_file(const std::filesystem::path& path, std::string_view what);

// Throws `bad_file` or `limit_exceeded`. Unless it is `to_be_played`, the samples are dropped.
DecodedSound read_sound(const std::filesystem::path& path, bool to_be_played);

// Throws `bad_file`. Unless it is `to_be_played`, the file is only checked and the result is null.
MusicStream open_music(const std::filesystem::path& path, bool to_be_played);

}  // namespace strata::detail
