#pragma once

#include <strata/camera.hpp>
#include <strata/image.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

#include <tuple>
#include <unordered_map>
#include <vector>

namespace strata::detail {

enum class Journey : std::uint8_t {
    kept,     // the bytes may be saved, and return to the same layout
    carried,  // they are read at once in another
};

// The handles that some bytes refer to. They lie beside the bytes, so that they can be changed, or saved as
// any others are, without reading those. Of the images that are kept, it has only those that no file
// could bring back.
class HandleTable {
public:
    template <class Handle> std::vector<Handle>& all() { return std::get<std::vector<Handle>>(lists_); }

    // Adds it if it is new.
    template <class Handle> std::size_t place_of(const Handle& handle) {
        const auto [entry, is_new] =
            std::get<Places<Handle>>(places_).try_emplace(handle, all<Handle>().size());
        if (is_new) all<Handle>().push_back(handle);
        return entry->second;
    }
    // Frees what only `place_of` needs.
    void close() { places_ = {}; }

    Journey journey = Journey::kept;

private:
    template <class Handle> using Places = std::unordered_map<Handle, std::size_t>;

    std::tuple<std::vector<Instance>, std::vector<Layout>, std::vector<Layer>, std::vector<Camera>,
               std::vector<Image>>
        lists_;
    std::tuple<Places<Instance>, Places<Layout>, Places<Layer>, Places<Camera>, Places<Image>> places_;
};

}  // namespace strata::detail
