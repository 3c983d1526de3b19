#pragma once

#include <string_view>

namespace strata::detail {

// Lists a system's Event for saving, so that it leaves no trace while nothing is pending.
template <class AnArchive, class AnEvent>
void event_field(AnArchive& archive, std::string_view name, AnEvent& event) {
    if (archive.loading() || event.pending_count() > 0) archive(name, event);
}

}  // namespace strata::detail
