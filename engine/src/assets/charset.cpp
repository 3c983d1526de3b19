#include "assets/charset.hpp"

#include <SDL_stdinc.h>

#include <cstdint>

namespace strata::detail {

// SDL_iconv_string would drop bad bytes, and take an unknown charset for the system's.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
    std::string text(bytes.size() * 4, '\0');
    SDL_iconv_t converter = SDL_iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    const char* in = bytes.data();
    char* out = text.data();
    std::size_t unread = bytes.size(), room = text.size();
    SDL_iconv(converter, &in, &unread, &out, &room);
    SDL_iconv(converter, nullptr, nullptr, &out,
              &room);  // some hold a letter back, in case an accent follows
    SDL_iconv_close(converter);
    if (unread > 0) return std::nullopt;
    return text.substr(0, text.size() - room);
}

}  // namespace strata::detail
