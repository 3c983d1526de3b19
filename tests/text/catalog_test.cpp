#include "support/log_capture.hpp"
#include "support/mo_file.hpp"
#include "text/catalog_files.hpp"
#include "text/translation/plural_rule.hpp"

namespace strata::test {

using namespace std::string_literals;

TEST_CASE_FIXTURE(CatalogFiles, "a .po file gives its contexts and plurals, and no unfinished message") {
    std::string file = "# Ocean WAVE\n#, fuzzy\n"s + polish_header + R"(
#: menu.cpp:3
msgid "Open"
msgstr "Otwórz"

msgctxt "door"
msgid "Open"
msgstr ""
"Otw" "arte\t\"\\\101\x42\n"

#, c-format, fuzzy
#| msgid "Safe"
msgid "Save"
msgstr "Sejf"

msgid "Quit"
msgstr ""

#, fuzzy
#~ msgid "Old"
#~ msgstr "Stare"

msgid "a coin"
msgid_plural "{count} coins"
msgstr[0] "moneta"
msgstr[1] "{count} monety"
msgstr[2] ""
)";
    SUBCASE("as Poedit saves it") {}
    SUBCASE("from Windows") {
        file = as_on_windows(file);
    }
    SUBCASE("with an old Mac's line ends") {
        std::ranges::replace(file, '\n', '\r');
    }
    load("game.po", file);
    set_language(engine, "pl");
    CHECK(say(tr("Open")) == "Otwórz");
    CHECK(say(tr("Open", "door")) == "Otwarte\t\"\\AB\n");
    CHECK(say(tr("Open", "shop")) == "Open");
    for (const char* same : {"Save", "Quit", "Old", ""}) CHECK(say(tr(same)) == same);
    CHECK(coins(1) == "moneta");
    CHECK(coins(-22) == "-22 monety");
    CHECK(coins(12) == "12 coins");
    CHECK(coins(INT64_MIN) == "-9223372036854775808 coins");
}

TEST_CASE_FIXTURE(CatalogFiles, "a .mo file is read in either byte order, and a charset is converted") {
    const std::string latin = "Content-Type: text/plain; charset=ISO-8859-1";
    const std::map<std::string, std::string> messages{
        {"", latin + "\nPlural-Forms: nplurals=2; plural=n>1"},
        {"door\4Shut", "Ferm\xE9"},
        {"a coin\0{count} coins"s, "{count} sou\0{count} sous"s}};
    set_language(engine, "fr");
    for (const bool big_endian : {false, true}) {
        load("fr.mo", mo_file(messages, big_endian));
        CHECK(say(tr("Shut", "door")) == "Fermé");
        CHECK(coins(0) + coins(2) == "0 sou2 sous");
    }
    CHECK_ERROR(bad_file, "fr.mo: it is cut short", load("fr.mo", mo_file(messages).substr(0, 120)));
    CHECK_ERROR(bad_file, "does not start as a .mo", load("fr.mo", ""));
    load("fr.po", po_entry("", latin) + po_entry("Summer", "\xC9t\xE9"));
    CHECK(say(tr("Summer")) == "Été");
}

TEST_CASE_FIXTURE(CatalogFiles, "a broken catalog is refused with its file and line, and changes nothing") {
    const std::string good = po_entry("Yes", "Ja"),
                      plural = "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\n";
    load("de.po", good);
    set_language(engine, "de");
    const std::uint64_t revision = language_revision(engine);
    for (const auto& each : std::initializer_list<std::pair<std::string, const char*>>{
             {good + "msgid \"a\nmsgstr \"b\"", "de.po: line 3: a string has no closing quote"},
             {as_on_windows(good + "msgid \"a\""), "line 3: expected msgstr, but the file ends"},
             {po_entry("a", "the \"b\""), "line 2: expected msgid; a quote inside"},
             {po_entry("a", "c:\\games"), "line 2: a string has an unknown escape"},
             {"msgid “a”", "line 1: expected a string in straight"},
             {good + "<<<<<<< HEAD", "line 3: a merge conflict"},
             {good + po_entry("Yes", "Doch"), "line 3: this message already has another"},
             {good + po_entry("a", "\xE4"), "line 3: the translation is not UTF-8"},
             {po_entry("", "Content-Type: text/plain; charset=runes"), "the charset \"runes\""},
             {plural + "msgstr[2] \"d\"", "line 4: expected msgstr[1]"},
             {plural + "msgstr[1] \"d\" msgstr[2] \"e\"", "needs Plural-Forms"},
             {po_entry("", "Plural-Forms: nplurals=2; plural=n") + plural,
              "line 1: the header's Plural-Forms"},
             {"\xFF\xFEm", "UTF-16"}}) {
        CHECK_ERROR(bad_file, each.second, load("de.po", each.first));
    }
    CHECK_ERROR(bad_file, "its language is not known", load("game.po", good));
    CHECK_ERROR(not_found, "does not exist", load_translations(engine, folder / "none"));
    std::filesystem::resize_file(folder / "de.po", (64 << 20) + 1);
    CHECK_ERROR(limit_exceeded, "64 MiB", load_translations(engine, folder / "de.po"));
    CHECK(say(tr("Yes")) == "Ja");
    CHECK(language_revision(engine) == revision);

    const LogCapture log;
    load("de.po", po_entry("Hi, {name}", "Hallo, {Name}") + po_entry("key", "{name}"));
    CHECK(log.count("the translation has") == 1);
    CHECK(log.count("line 1: the translation has {Name}") == 1);
}

TEST_CASE("a plural rule follows C, and one that can give no form is refused") {
    const auto parse = [](const std::string& rule) {
        return detail::PluralRule::parse("nplurals=99; plural=" + rule);
    };
    for (const auto& [rule, at_7] : std::initializer_list<std::pair<const char*, std::uint64_t>>{
             {"20 - n % 4 * 2 - 8 / 2 / 2 + 1;", 13},
             {"n==0 ? 0 : n<=7 ? n>=7 ? 3 : 4 : 5", 3},
             {"1 || n && 0", 1},
             {"!n + !!n * 2 + (n > 7 != n < 8)", 3},
             {"n == 0 || 7 / n", 1}}) {
        CHECK(parse(rule).value().form_for(7) == at_7);
    }
    for (const char* rule : {"", "n +", "(n > 1", "n ? 1", "n = 1", "n", "1 / n", "x", "0 1.5"})
        CHECK(!parse(rule));
    CHECK(!parse(std::string(200, '(') + "0" + std::string(200, ')')));
    CHECK(!parse(std::string(2000, '!') + "n"));
}

}  // namespace strata::test
