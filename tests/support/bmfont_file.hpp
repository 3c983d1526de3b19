// One small font in each of BMFont's kinds: "A" and "V" on two pages, with a kerning pair.
#pragma once

#include <initializer_list>
#include <string>

namespace strata::test {

inline std::string text_bmfont(const std::string& page_0, const std::string& page_1) {
    return R"(info face=Two Words size=-8 charset= unicode=1 padding=1,1,1,1 spacing=-2,-2
common lineHeight=10 base=8 scaleW=4 scaleH=1 pages=2 packed=0
page id=1 file=")" +
           page_1 + R"("
page id=0 file=")" +
           page_0 + R"("
chars count=2
char id=65   x=0  y=0  width=2  height=1  xoffset=-1  yoffset=3  xadvance=9  page=0  chnl=15 letter="""
char id=86   x=1  y=0  width=3  height=1  xoffset=0   yoffset=7  xadvance=6  page=1  chnl=15
kerning first=65 second=86 amount=-2
)";
}

inline std::string xml_bmfont(const std::string& page_0, const std::string& page_1) {
    return R"(<?xml version="1.0"?>
<font><info face="a > b" charset="" unicode="1"/><!-- <char id="x"/> -->
<common lineHeight = "10" base='8'
  pages="2"/>
<pages><page id="0" file=")" +
           page_0 + R"("/><page id="1" file=")" + page_1 + R"(" /></pages>
<char id="65" x="0" y="0" width="2" height="1" xoffset="-1" yoffset="3" xadvance="9.0" letter="<"/>
<char id="86" letter=""" x="1" y="0" width="3" height="1" xoffset="0" yoffset="7" xadvance="6" page="1"></char>
<kerning first="65" second="86" amount="-2"/>
</font>)";
}

inline std::string binary_bmfont(const std::string& page_0, const std::string& page_1) {
    const auto words = [](std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
        return bytes;
    };
    const auto block = [&](char type, const std::string& bytes) {
        return type + words({static_cast<int>(bytes.size()), 0}) + bytes;
    };
    return "BMF\3" + block(1, words({8, 0xC0, 100, 1, 0, 0, 0, 'f'})) +
           block(2, words({10, 8, 4, 1, 2, 0, 0}) + '\0') + block(3, page_0 + '\0' + page_1 + '\0') +
           block(4, words({65, 0, 0, 0, 2, 1, -1, 3, 9, 0xF00, 86, 0, 1, 0, 3, 1, 0, 7, 6, 0xF01})) +
           block(5, words({65, 0, 86, 0, -2}));
}

}  // namespace strata::test
