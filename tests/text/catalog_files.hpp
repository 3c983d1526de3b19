// Writes gettext's files for a test to load.
#pragma once

#include "support/scene.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

namespace strata::test {

inline constexpr const char* polish_header = R"(msgid ""
msgstr "Language: pl\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\n"
)";

inline std::string po_entry(const std::string& source, const std::string& translation) {
    return "msgid \"" + source + "\"\nmsgstr \"" + translation + "\"\n";
}

struct CatalogFiles : Scene {
    void load(const std::string& name, const std::string& bytes) {
        write_text(folder / name, bytes);
        load_translations(engine, folder / name);
    }
    std::string say(const Phrase& phrase) { return translate(engine, phrase); }
    std::string coins(std::int64_t count) { return say(tr_n("a coin", "{count} coins", count)); }

    ScratchDir folder;
};

}  // namespace strata::test
