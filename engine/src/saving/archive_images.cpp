// How an archive names an image, so that another process finds it again.
#include "saving/serializer.hpp"

namespace strata {

using namespace detail;

namespace {

// Images that a save cannot tell apart, such as two loads of one file, are stored as one. Loading makes them
// one too, so a loaded layout gives the same bytes again.
class EqualImages {
public:
    std::shared_ptr<const ImageName> name_of(ImageStore& images, ImageId id) {
        std::shared_ptr<const ImageName>& known = by_id_[id];
        if (!known) {
            const auto name = std::make_shared<const ImageName>(images.name(id));
            const std::array part{name->corner.x, name->corner.y, name->size.x, name->size.y};
            known = by_name_.try_emplace({name->pixels, part, name->file}, name).first->second;
        }
        return known;
    }

private:
    std::unordered_map<ImageId, std::shared_ptr<const ImageName>> by_id_;
    std::map<std::tuple<std::uint64_t, std::array<int, 4>, std::string>, std::shared_ptr<const ImageName>>
        by_name_;
};

}  // namespace

void name_image(Image image, const std::filesystem::path& name) {
    Access::engine_of(image).images().set_path(Access::index(image), name);
}

// A hash leaves out which picture it is a part of, so that new art spoils no replay.
void Archive::serialize(Image& value) {
    const bool is_present = present(value != Image());
    if (loading()) value = {};
    if (!is_present) return;
    EngineState& engine = serializer_.engine();
    const ImageId id = loading() ? none : Access::index_in(engine, value);
    if (hashing()) {
        std::pair part(engine.images().corner(id), engine.images().size(id));
        serialize(part);
        return;
    }
    const auto known = loading() ? nullptr : state<EqualImages>().name_of(engine.images(), id);
    const Shared loaded = shared(known, type_number<Image>(), [&]() -> Shared {
        ImageName name = loading() ? ImageName{} : *known;
        nested([&] {
            (*this)("file", name.file);
            (*this)("folder", name.folder, {});
            (*this)("pixels", name.pixels);
            (*this)("corner", name.corner);
            (*this)("size", name.size);
        });
        return loading() ? std::make_shared<Image>(Access::image(engine, engine.images().find(name)))
                         : nullptr;
    });
    if (loading()) value = *static_cast<const Image*>(loaded.get());
}

}  // namespace strata
