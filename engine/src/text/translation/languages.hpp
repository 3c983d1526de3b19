// An engine's catalogs, and which of them are in use.
#pragma once

#include "text/translation/catalog_files.hpp"

#include <strata/detail/state_bag.hpp>

namespace strata::detail {

struct Languages : TransientState {
    std::vector<CatalogFile> files;  // oldest first
    LanguageCode source{"en"};
    std::optional<std::string> chosen;
    std::vector<LanguageCode> preferred;

    // These follow from the rest.
    LanguageCode current{"en"};
    std::vector<const Catalog*> search_order;
    std::uint64_t revision = 1;

    void (*changed)(Engine&) = nullptr;
};

}  // namespace strata::detail
