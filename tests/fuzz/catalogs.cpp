// gettext's files, with their plural rules, placeholders and codes of languages.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "support/mo_file.hpp"
#include "support/text_files.hpp"

#include <strata/strata.hpp>

namespace strata::fuzz {

namespace {

Seeds catalog_seeds() {
    using namespace std::string_literals;
    Seeds seeds = written_seeds("catalogs");
    const std::map<std::string, std::string> messages{
        {"",
         "Language: fr\nContent-Type: text/plain; charset=ISO-8859-1\nPlural-Forms: nplurals=2; plural=n>1;"},
        {"door\4Open", "Ouvert\xE9 {name}" + std::string(400, '.')},
        {"coin\0coins"s, "{count} sou\0{count} sous"s}};
    seeds["little-endian"] = test::mo_file(messages);
    seeds["big-endian"] = test::mo_file(messages, true);
    return seeds;
}

bool run_catalog(std::string_view input) {
    const std::filesystem::path file = scratch_file("catalog.po");
    test::write_text(file, std::string(input));
    Engine engine;
    if (!succeeds([&] { load_translations(engine, file); })) {
        require(languages(engine).size() == 1, "a refused catalog adds no language");
        return false;
    }
    const std::string code = languages(engine).back();
    set_language(engine, code);
    require(language(engine) == code && !language_name(code).empty(), "a loaded language can be chosen");
    for (const std::int64_t count : std::initializer_list<std::int64_t>{0, 1, 22, 1001, INT64_MIN})
        require(!translate(engine, tr_n("coin", "coins", count)).empty(), "each count has words");

    const Layout layout = engine.add_layout({.name = "catalog"});
    const Instance label = layout.add_layer({.name = "main"}).spawn(engine.define({.name = "label"}), {});
    label.add(Text());
    label.add(Translated{tr("Open", "door").with("name", "[{name}]")});
    translate(engine, label.get<Translated>().phrase(), true);
    exercise(layout);
    return true;
}

}  // namespace

const Target catalogs{"catalogs", catalog_seeds, run_catalog, mutate_text};

}  // namespace strata::fuzz
