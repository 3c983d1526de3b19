// Finding a game's catalogs, and telling the language of each.
#pragma once

#include "text/translation/catalog.hpp"
#include "text/translation/language_code.hpp"

namespace strata::detail {

struct CatalogFile {
    std::filesystem::path path;  // without its extension, so that a .po file and its .mo are one
    LanguageCode language;
    Catalog catalog;
};

// One file, or those under a folder in the order of their paths. Throws as `load_translations` does.
std::vector<CatalogFile> read_catalogs(const std::filesystem::path& path,
                                       const std::optional<LanguageCode>& language);

}  // namespace strata::detail
