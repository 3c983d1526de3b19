#include "text/composed_letters.hpp"

#include <array>
#include <string_view>

namespace strata::detail {
namespace {

// The mark turns each of `bases` into the letter at the same place in `letters`.
struct Compositions {
    char32_t mark;
    std::u16string_view bases, letters;
};

// Unicode's canonical compositions.
// clang-format off
constexpr auto compositions = std::to_array<Compositions>({
    {0x0300, u"AEIOUaeiouÜüNnЕИеиWwÂâĂăÊêÔôƠơƯưYy", u"ÀÈÌÒÙàèìòùǛǜǸǹЀЍѐѝẀẁẦầẰằỀềỒồỜờỪừỲỳ"},
    {0x0301, u"AEIOUYaeiouyCcLlNnRrSsZzÜüGgÅåÆæØøΑΕΗΙΟΥ", u"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźǗǘǴǵǺǻǼǽǾǿΆΈΉΊΌΎ"},
    {0x0301, u"ΩϊαεηιϋουωГКгкWwÂâĂăÊêÔôƠơƯư", u"ΏΐάέήίΰόύώЃЌѓќẂẃẤấẮắẾếỐốỚớỨứ"},
    {0x0302, u"AEIOUaeiouCcGgHhJjSsWwYyẠạẸẹỌọ", u"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẬậỆệỘộ"},
    {0x0303, u"ANOanoIiUuÂâĂăEeÊêÔôƠơƯưYy", u"ÃÑÕãñõĨĩŨũẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ"},
    {0x0304, u"AaEeIiOoUuÜüÄäȦȧÆæǪǫÖöÕõȮȯYyИиУу", u"ĀāĒēĪīŌōŪūǕǖǞǟǠǡǢǣǬǭȪȫȬȭȰȱȲȳӢӣӮӯ"},
    {0x0306, u"AaEeGgIiOoUuУИиуЖжАаЕеẠạ", u"ĂăĔĕĞğĬĭŎŏŬŭЎЙйўӁӂӐӑӖӗẶặ"},
    {0x0307, u"CcEeGgIZzAaOo", u"ĊċĖėĠġİŻżȦȧȮȯ"},
    {0x0308, u"AEIOUaeiouyYΙΥιυЕІеіАаӘәЖжЗзИиОоӨөЭэУуЧч", u"ÄËÏÖÜäëïöüÿŸΪΫϊϋЁЇёїӒӓӚӛӜӝӞӟӤӥӦӧӪӫӬӭӰӱӴӵ"},
    {0x0308, u"ЫыWw", u"ӸӹẄẅ"},
    {0x0309, u"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy", u"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ"},
    {0x030A, u"AaUu", u"ÅåŮů"},
    {0x030B, u"OoUuУу", u"ŐőŰűӲӳ"},
    {0x030C, u"CcDdEeLlNnRrSsTtZzAaIiOoUuÜüGgKkƷʒjHh", u"ČčĎďĚěĽľŇňŘřŠšŤťŽžǍǎǏǐǑǒǓǔǙǚǦǧǨǩǮǯǰȞȟ"},
    {0x030F, u"AaEeIiOoRrUuѴѵ", u"ȀȁȄȅȈȉȌȍȐȑȔȕѶѷ"},
    {0x0311, u"AaEeIiOoRrUu", u"ȂȃȆȇȊȋȎȏȒȓȖȗ"},
    {0x031B, u"OoUu", u"ƠơƯư"},
    {0x0323, u"AaEeIiOoƠơUuƯưYy", u"ẠạẸẹỊịỌọỢợỤụỰựỴỵ"},
    {0x0326, u"SsTt", u"ȘșȚț"},
    {0x0327, u"CcGgKkLlNnRrSsTtEe", u"ÇçĢģĶķĻļŅņŖŗŞşŢţȨȩ"},
    {0x0328, u"AaEeIiUuOo", u"ĄąĘęĮįŲųǪǫ"},
    {0x3099, u"かきくけこさしすせそたちつてとはひふへほ", u"がぎぐげござじずぜぞだぢづでどばびぶべぼ"},
    {0x3099, u"うゝカキクケコサシスセソタチツテトハヒフ", u"ゔゞガギグゲゴザジズゼゾダヂヅデドバビブ"},
    {0x3099, u"ヘホウワヰヱヲヽ", u"ベボヴヷヸヹヺヾ"},
    {0x309A, u"はひふへほハヒフヘホ", u"ぱぴぷぺぽパピプペポ"},
});
// clang-format on

}  // namespace

std::optional<char32_t> composed_letter(char32_t base, char32_t mark) {
    if (base > 0xFFFF) return std::nullopt;
    for (const Compositions& row : compositions) {
        if (row.mark != mark) continue;
        const std::size_t at = row.bases.find(static_cast<char16_t>(base));
        if (at != std::u16string_view::npos) return static_cast<char32_t>(row.letters[at]);
    }
    return std::nullopt;
}

}  // namespace strata::detail
