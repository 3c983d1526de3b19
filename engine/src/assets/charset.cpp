#include "assets/charset.hpp"

#include <SDL_stdinc.h>

#include <cstdint>
#include <cstdlib>

#ifdef __EMSCRIPTEN__
// In cmake/shipping/web/runtime.js.
extern "C" std::ptrdiff_t strata_to_utf8(const char* charset, const char* bytes, std::size_t size, char* text,
                                         std::size_t room);
#elif defined(_WIN32)
// Not through windows.h, whose macros would reach the other files of a unity build.
extern "C" __declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned code_page, unsigned long flags,
                                                                   const char* bytes, int size, wchar_t* text,
                                                                   int room);
#endif

namespace strata::detail {

#ifdef __EMSCRIPTEN__

// The C library's tables would add 0.1 MB to every download, and the browser has its own.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
    std::string text(bytes.size() * 4, '\0');
    const std::ptrdiff_t size =
        strata_to_utf8(charset.c_str(), bytes.data(), bytes.size(), text.data(), text.size());
    if (size < 0) return std::nullopt;
    return text.substr(0, static_cast<std::size_t>(size));
}

#else

// SDL_iconv_string would drop bad bytes, and take an unknown charset for the system's.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
#ifdef _WIN32
    // Windows has no iconv, so SDL knows only Unicode and Latin-1 there.
    if (charset.starts_with("cp") || charset.starts_with("windows-")) {
        constexpr unsigned long refuse_invalid = 8;
        const int page = std::atoi(charset.c_str() + (charset.starts_with("cp") ? 2 : 8));
        std::wstring wide(bytes.size(), L'\0');
        const int size = static_cast<int>(bytes.size());
        const int length = MultiByteToWideChar(static_cast<unsigned>(page), refuse_invalid, bytes.data(),
                                               size, wide.data(), size);
        if (page <= 0 || (length == 0 && size > 0)) return std::nullopt;
        return to_utf8({reinterpret_cast<const char*>(wide.data()), static_cast<std::size_t>(length) * 2},
                       "utf-16le");
    }
#endif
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

#endif

}  // namespace strata::detail
