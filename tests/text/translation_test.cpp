#include "support/log_capture.hpp"
#include "support/mo_file.hpp"
#include "support/saved_game.hpp"
#include "text/catalog_files.hpp"

namespace strata::test {

using Codes = std::vector<std::string>;

TEST_CASE_FIXTURE(CatalogFiles, "arguments go where the translator puts them, and are never expanded") {
    load("de.po", po_entry("{who} found {what}", "{what} fand {who}") + po_entry("a key", "Einen Schlüssel"));
    const Phrase found = tr("{who} found {what}").with("who", "{what}").with("what", tr("a key"));
    CHECK(say(found) == "{what} found a key");
    set_language(engine, "de");
    CHECK(say(found) == "Einen Schlüssel fand {what}");
    CHECK(say(found.with("what", "a key").with("who", 0)) == "a key fand 0");
    CHECK(found == tr("{who} found {what}").with("what", tr("a key")).with("who", "{what}"));
    CHECK(tr("a key") != "a key");
    CHECK(say("a key") + say(std::string("{{a}")) == "a key{{a}");
    CHECK(say(tr("{{a}} {{{a}}} {b} { a} {} {a").with("a", 'x')) == "{a} {x} {b} { a} {} {a");
    const Phrase number("{n}");
    CHECK(say(number.with("n", 0.1F)) + say(number.with("n", 100.0)) == "0.1100");
    CHECK(say(number.with("n", -0.001, 2)) == "0.00");
    CHECK(coins(1) + coins(0) == "a coin0 coins");

    CHECK_ERROR(invalid_argument, "\"{n}\"", number.with("{n}", 1));
    CHECK_ERROR(invalid_argument, "finite", number.with("n", infinity));
    Phrase deep = "end";
    for (int level = 1; level < 8; ++level) deep = number.with("n", deep);
    CHECK(say(deep) == "end");
    CHECK_ERROR(limit_exceeded, "8 deep", number.with("n", deep));
}

TEST_CASE_FIXTURE(CatalogFiles, "in markup, only what the game or a translator wrote is markup") {
    const Phrase phrase =
        tr("[wave]{name}[/wave] {item}").with("name", "[shake]").with("item", tr("[icon=key]"));
    CHECK(translate(engine, phrase, true) == "[wave][lb]shake][/wave] [icon=key]");
    CHECK(translate(engine, "[shake]", true) == "[lb]shake]");
    CHECK(translate(engine, tr("[{a}] [icon={a}]").with("a", "wave"), true) == "[lb]wave] [icon=wave]");

    const Instance sign = layer.spawn(red, {});
    Text& text = sign.add(Text());
    sign.add(Translated{tr("[wave]{name}").with("name", "[shake]")});
    CHECK(text.text() == "[wave][shake]");
    text.set_style({.markup = true});
    CHECK(text.character_count() == 7);
}

TEST_CASE_FIXTURE(CatalogFiles, "a language falls back on the more general one, and then on the source") {
    load("pt_BR.po", po_entry("a", "BR"));
    load("pt.po", po_entry("a", "pt") + po_entry("b", "pt"));
    for (const std::string code : {"de_AT", "de_DE", "en_GB", "zh_CN", "zh_TW", "sr", "sr@latin", "nb"})
        load(code + ".po", po_entry("c", code));
    set_language(engine, "pt-br");
    CHECK(say(tr("a")) + say(tr("b")) + say(tr("c")) == "BRptc");
    for (const auto& [wish, given] :
         std::initializer_list<std::pair<const char*, const char*>>{{"pt_PT.UTF-8", "pt"},
                                                                    {"de", "de_DE"},
                                                                    {"de_CH", "de_DE"},
                                                                    {"en_US", "en"},
                                                                    {"zh-Hant-HK", "zh_TW"},
                                                                    {"zh", "zh_CN"},
                                                                    {"sr-Latn-RS", "sr_Latn"},
                                                                    {"sr_RS", "sr"},
                                                                    {"no", "nb"},
                                                                    {"fi", "en"}}) {
        set_language(engine, wish);
        CHECK(language(engine) == given);
    }
    CHECK_ERROR(invalid_argument, "\"German\"", set_language(engine, "German"));

    set_preferred_languages(engine, {"C", "ja", "nb_NO", "pt"});
    CHECK(language(engine) == "en");
    set_language(engine, "");
    CHECK(language(engine) == "nb");
    load("ja.po", "");
    CHECK(language(engine) == "ja");
    set_source_language(engine, "pt");
    CHECK(say(tr("b")) == "pt");
    CHECK(languages(engine).front() == "pt");

    CHECK(language_name("de") + language_name("pt-BR") == "DeutschPortuguês (Brasil)");
    CHECK(language_name("sr_ME@latin") + language_name("sv_SE") + language_name("qq") ==
          "Srpski (ME)Svenskaqq");
}

TEST_CASE_FIXTURE(CatalogFiles, "a folder of catalogs loads whole or not at all, however it is laid out") {
    const LogCapture log;
    const std::filesystem::path root = folder / "locale";
    const auto put = [&](const char* name, const std::string& stated, const std::string& words) {
        write_text(root / name, po_entry("", "Language: " + stated) + po_entry("a", words));
    };
    write_text(root / "game.pot", "x");
    write_text(root / "._de.po", "x");
    CHECK_ERROR(not_found, "no .po or .mo", load_translations(engine, root));
    write_text(root / "de.mo", mo_file({{"a", "stale"}}));
    write_text(root / "sv/LC_MESSAGES/game.mo", mo_file({{"a", "sv"}}));
    put("de.po", "de_DE", "de");
    put("fr.po", "de", "fr");
    put("es-MX/ui.po", "", "es_MX");
    put("my_game.po", "it", "it");
    put("pl.po", "pl", "\"");
    CHECK_ERROR(bad_file, "pl.po: line 4", load_translations(engine, root));
    CHECK(languages(engine) == Codes{"en"});

    std::filesystem::remove(root / "pl.po");
    load_translations(engine, root);
    CHECK(languages(engine) == Codes{"en", "de", "es_MX", "fr", "it", "sv"});
    CHECK(log.count("fr.po: its header says \"de\"") > 0);
    for (const std::string& code : languages(engine)) {
        set_language(engine, code);
        CHECK(say(tr("a")) == (code == "en" ? "a" : code));
    }
    load("mod/sv.po", po_entry("a", "mod"));
    CHECK(say(tr("a")) == "mod");
    load("mod/sv.po", "");
    CHECK(say(tr("a")) == "sv");
    load_translations(engine, root / "fr.po", {.language = "sv"});
    CHECK(say(tr("a")) == "fr");
}

TEST_CASE_FIXTURE(CatalogFiles, "a Translated follows the language at once, and no hash notices") {
    const std::string polish = polish_header + po_entry("Hi, {name}", "Hej, {name}");
    load("pl.po", polish);
    const Translated greeting{tr("Hi, {name}").with("name", tr_n("Al", "{count} Als", 2, "crew"))};
    const TypeDef sign{.name = "sign", .components = {greeting, Text()}};
    const Instance sleeper = layer.spawn(engine.define(sign), {}), late = layer.spawn(red, {});
    const Instance elsewhere = engine.add_layout({.name = "menu"}).add_layer({.name = "ui"}).spawn(red, {});
    elsewhere.add(Text());
    elsewhere.add(greeting);
    late.add(greeting);
    late.add(Text("replaced"));
    sleeper.set_asleep(true);
    const auto all_say = [&](std::string_view words) {
        for (const Instance each : {sleeper, late, elsewhere}) CHECK(each.get<const Text>().text() == words);
    };
    all_say("Hi, 2 Als");

    const Snapshot saved = take_snapshot(layout);
    const std::uint64_t hash = state_hash(layout), revision = language_revision(engine);
    in_tick([&] { set_language(engine, "en"); });
    CHECK(language_revision(engine) == revision);
    const std::uint64_t later = state_hash(layout);
    set_language(engine, "pl");
    all_say("Hej, 2 Als");
    CHECK(language_revision(engine) > revision);
    late.add(Translated{"other"});
    CHECK(late.get<Text>().text() == "other");
    CHECK(state_hash(layout) == later);

    const Layout loaded = restore_snapshot(engine, saved);
    CHECK(state_hash(loaded) == hash);
    CHECK(all_of(loaded).back().get<Translated>().phrase() == greeting.phrase());
    CHECK(all_of(loaded).back().get<Text>().text() == "Hej, 2 Als");
    check_damage_is_survived(engine, saved, 200);

    const auto prepare = [&](CatalogFiles& game, const char* code) {
        game.load("pl.po", polish);
        set_language(game.engine, code);
        game.layout.on_tick([&game, type = game.engine.define(sign)](double) { game.layer.spawn(type, {}); });
    };
    CatalogFiles first, second;
    prepare(first, "en");
    prepare(second, "pl");
    const Recorder recorder(first.engine, {.hash_interval = 1});
    first.tick(3);
    Replayer replayer(second.engine, Recording::from_bytes(recorder.recording().to_bytes()));
    second.tick(1);
    CHECK(language(second.engine) == "en");
    CHECK(!replayer.run());
    CHECK(chosen_language(second.engine) == "pl");
}

TEST_CASE("an argument that runs the other way does not turn its sentence round") {
    Engine engine;
    CHECK(translate(engine, tr("{name} שלום").with("name", "Bob")) == "\u2068Bob\u2069 שלום");
    CHECK(translate(engine, tr("{name} wins").with("name", "علي")) == "\u2068علي\u2069 wins");
    for (const std::string name :
         {"\uFECB\uFEE0\uFEF2", "\uFB2A", "\U0001E900"})  // two presentation forms, and Adlam
        CHECK(translate(engine, tr("{name} wins").with("name", name)) == "\u2068" + name + "\u2069 wins");
    CHECK(translate(engine, tr("{name} wins").with("name", "\uFB01n\uFEFF")) == "\uFB01n\uFEFF wins");
    CHECK(translate(engine, tr("{n} [icon={key}] שלום").with("n", 3).with("key", "a"), true) ==
          "3 [icon=a] שלום");
}

}  // namespace strata::test
