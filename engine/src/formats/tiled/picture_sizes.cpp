#include "formats/tiled/picture_sizes.hpp"

#include "formats/tiled/external_files.hpp"

namespace strata::detail::tiled {

namespace {

class PictureLister {
public:
    explicit PictureLister(LevelLoad& load) : load_(load) {}

    void add_layers(const Node& parent) {
        for (const Node& layer : parent.list("layers", {})) {
            if (layer.is_xml() ? layer.tag() == "imagelayer" : layer.has("image")) add_picture(layer);
            if (!layer.is_xml() || layer.tag() == "group") add_layers(layer);
            for (const Node& object : layer.list("objects", "object")) add_template(object, 0);
        }
    }

    void add_tileset(const Node& reference) {
        if (!lists_tilesets) return;
        const auto add = [&](const Node& tileset) {
            add_picture(tileset);
            for (const auto& [id, tile] : described_tiles(tileset, "tiles")) add_picture(tile);
        };
        if (reference.path("source").empty()) return add(reference);
        open(reference.path("source"), "tileset", add);
    }

    std::vector<PictureUse> pictures;
    bool lists_tilesets = true;

private:
    void add_picture(const Node& owner) {
        const PictureReference picture = picture_of(owner);
        if (!picture.path.empty()) pictures.push_back({load_.finder().find(picture.path), picture.key});
    }

    void add_template(const Node& object, std::size_t depth) {
        if (!object.has("template") || depth > max_template_nesting) return;
        open(object.path("template"), "template", [&](const Node& root) {
            if (const Node tileset = root.child("tileset")) add_tileset(tileset);
            if (const Node inner = root.child("object")) add_template(inner, depth + 1);
        });
    }

    void open(const std::filesystem::path& written, const char* kind, FunctionRef<void(const Node&)> read) {
        if (written.empty() || !opened_.insert(written).second) return;
        const std::filesystem::path file = load_.finder().find(written);
        if (is_present(file)) read(Document(file, kind).root());
    }

    LevelLoad& load_;
    std::set<std::filesystem::path> opened_;
};

void check_listed(LevelLoad& load, FunctionRef<void(PictureLister&)> list) {
    PictureLister lister(load);
    try {
        list(lister);
    } catch (const Error&) {  // NOLINT(*-empty-catch): the reader meets it too, and knows its place
    }
    load.check_picture_sizes(lister.pictures);
}

}  // namespace

void check_picture_sizes(LevelLoad& load, const Node& map) {
    check_listed(load, [&](PictureLister& lister) {
        lister.lists_tilesets = !load.shared();
        for (const Node& tileset : map.list("tilesets", "tileset")) lister.add_tileset(tileset);
        lister.add_layers(map);
    });
}

void check_tileset_pictures(LevelLoad& load, const Node& reference) {
    check_listed(load, [&](PictureLister& lister) { lister.add_tileset(reference); });
}

}  // namespace strata::detail::tiled
