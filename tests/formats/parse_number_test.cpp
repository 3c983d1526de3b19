#include "formats/source_file.hpp"

#include <doctest/doctest.h>

#include <locale>

TEST_CASE("a number in a file is all of its text, whatever the player's locale") {
    using strata::detail::parse_number;
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});

    CHECK(parse_number("12").value_or(0) == 12);
    CHECK(parse_number("+12").value_or(0) == 12);
    CHECK(parse_number("100000000000000000000").value_or(0) == 1e20);
    CHECK(parse_number("-0.1").value_or(0) == -0.1);
    CHECK(parse_number(".5").value_or(0) == 0.5);
    CHECK(parse_number("1.5e+03").value_or(0) == 1500);
    for (const std::string text : {"", " 1", "1 ", "1,5", "1px", "-", "1e", "1e999", "nan", "inf"}) {
        CAPTURE(text);
        CHECK(!parse_number(text));
    }
    std::locale::global(before);
}
