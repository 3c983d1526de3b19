#include "base/utf8.hpp"
#include "support/checks.hpp"

TEST_CASE("append_code_point spells characters of every length") {
    std::string text;
    for (const char32_t code : std::u32string_view(U"a\x7F\x80\u07FF\u0800\uFFFD\U00010000\U0010FFFD"))
        strata::detail::append_code_point(text, code);
    CHECK(text == "a\x7F\xC2\x80\xDF\xBF\xE0\xA0\x80\xEF\xBF\xBD\xF0\x90\x80\x80\xF4\x8F\xBF\xBD");
}
