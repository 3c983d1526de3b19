// The characters of the built-in font that are made from others.
#include "text/pixel_glyphs.hpp"

namespace strata::detail {
namespace {

// clang-format off
constexpr auto accents = std::to_array<Accent>({
    {U"ÀÈÌÒÙẀỲàèìòùẁỳЀЍѐѝ",  U"AEIOUWYaeıouwyEИeи",  {"#..", ".#."}},
    {U"ÁÉÍÓÚÝáéíóúý",        U"AEIOUYaeıouy",        {"..#", ".#."}},
    {U"ĆĹŃŔŚŹẂćńŕśźẃЃЌѓќ",   U"CLNRSZWcnrszwГKгĸ",   {"..#", ".#."}},
    {U"ĺ",                   U"l",                   {".#", "#."}},
    {U"ÂÊÎÔÛâêîôû",          U"AEIOUaeıou",          {".#.", "#.#"}},
    {U"ĈĜĤĴŜŴŶĉĝĥĵŝŵŷ",      U"CGHJSWYcghȷswy",      {".#.", "#.#"}},
    {U"ÃÑÕĨŨãñõĩũ",          U"ANOIUanoıu",          {".#.#", "#.#."}},
    {U"ÄËÏÖÜŸẄïäëöüÿẅ",      U"AEIOUYWıaeouyw",      {"...", "#.#"}},
    {U"ČĎĚŇŘŠŤŽǦǨǮȞ",        U"CDENRSTZGKƷH",        {"#.#", ".#."}},
    {U"čěňřšžǧǩǯȟ",          U"cenrszgkʒh",          {"#.#", ".#."}},
    {U"ĂĔĞŎŬЙЎ",             U"AEGOUИУ",             {"#...#", ".###."}},
    {U"ăĕğŏŭў",              U"aegouy",              {"#..#", ".##."}},
    {U"й",                   U"и",                   {"#...#", ".###."}},
    {U"Ĭĭ",                  U"Iı",                  {"#.#", "###"}},
    {U"ĀĒĪŌŪī",              U"AEIOUı",              {"...", "###"}},
    {U"āēōū",                U"aeou",                {"....", "####"}},
    {U"ĊĖĠİŻċėġż",           U"CEGIZcegz",           {".", "#"}},
    {U"ŐŰ",                  U"OU",                  {".#..#", "#..#."}},
    {U"őű",                  U"ou",                  {".#.#", ".#.#"}},
    {U"ģ",                   U"g",                   {".#.", "##."}},
    {U"ÅŮåů",                U"AUau",                {".#.", "#.#", ".#."}},
    {U"ÇŞŢçşţ",              U"CSTcst",              {"..#", ".#."}, AccentPlace::below},
    {U"ĢĶĻŅŖȘȚķļņŗșț",       U"GKLNRSTklnrst",       {"..", ".#", "#."}, AccentPlace::below},
    {U"ĄĘĮŲąęų",             U"AEIUaeu",             {"#.", "##"}, AccentPlace::hook_below},
    {U"Ґґ",                  U"Гг",                  {"#"}, AccentPlace::hook_above},
});

// The first two rows are Cyrillic on the left, and Latin on the right.
constexpr auto lookalikes = std::to_array<Lookalikes>({
    {U"АВЕЁКМНОРСТХЅІЇЈҮҺӘ", U"ABEËKMHOPCTXSIÏJYhƏ"},
    {U"аеёкорсухѕіїјћһә", U"aeëĸopcyxsiïjħhə"},
    {U"Đ‐‑‒―ʼʻ‛‟∙", U"Ð--–—’‘‘“·"},
    {U"►◄⏎✔✗✖❤", U"▶◀↵✓✕✕♥"},
});
// clang-format on

}  // namespace

std::span<const Accent> pixel_glyph_accents() {
    return accents;
}

std::span<const Lookalikes> pixel_glyph_lookalikes() {
    return lookalikes;
}

}  // namespace strata::detail
