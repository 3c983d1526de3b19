// Which normal map lies over which part of a picture.
//
// A picture keeps its maps. One from a file also gets them back when it is read again, so a game need not
// hold on to an image only for the sake of its map.
#include "assets/image_store.hpp"
#include "base/check.hpp"
#include "base/log.hpp"

#include <spdlog/fmt/fmt.h>

#include <ranges>

namespace strata::detail {

void ImageStore::set_normal_map(ImageId image, ImageId normals) {
    if (is_target(image) || (normals != none && is_target(normals)))
        fail(ErrorCode::invalid_argument, "a target can neither have a normal map nor be one");
    const glm::ivec2 own = size(image);
    if (normals != none && size(normals) != own) {
        fail(ErrorCode::invalid_argument,
             fmt::format("a {}x{} image needs a normal map of the same size, but was given one of {}x{}",
                         own.x, own.y, size(normals).x, size(normals).y));
    }
    const NormalMap map{{corner(image), corner(image) + own},
                        normals,
                        normals == none ? AssetRef() : AssetRef(asset(normals))};
    attach_normal_map(images_[image].bitmap, map);

    const Source& source = source_of(image);
    if (!source.is_read || !source.content) return;
    std::vector<FileNormalMap>& of_file = file_normal_maps_[std::get<0>((*source.content)->first)];
    std::erase_if(of_file, [&](const FileNormalMap& old) { return map.part.contains(old.part); });
    const bool comes_back = normals != none && can_come_back(normals);
    of_file.push_back(comes_back ? FileNormalMap{map.part, name(normals)} : FileNormalMap{map.part, {}, map});
}

ImageStore::Normals ImageStore::normals(ImageId image) const {
    const PixelBox part{corner(image), corner(image) + size(image)};
    for (const NormalMap& map : source_of(image).normal_maps | std::views::reverse) {
        if (map.part.contains(part)) return {map.map, part.first - map.part.first};
    }
    return {};
}

void ImageStore::attach_normal_map(std::uint32_t bitmap, const NormalMap& map) {
    std::vector<NormalMap>& maps = sources_[bitmap].normal_maps;
    std::erase_if(maps, [&](const NormalMap& old) { return map.part.contains(old.part); });
    maps.push_back(map);
    for (auto at = by_region_.lower_bound({bitmap}); at != by_region_.end() && at->first[0] == bitmap; ++at)
        revise(at->second);
}

void ImageStore::recall_normal_maps(std::uint32_t bitmap, const std::filesystem::path& file) {
    const auto known = file_normal_maps_.find(file);
    if (known == file_normal_maps_.end()) return;
    for (const FileNormalMap& each : known->second) {
        try {
            const ImageId map = each.name ? find(*each.name) : none;
            if (map == none) {
                attach_normal_map(bitmap, each.held);
            } else if (size(map) == each.part.size()) {
                attach_normal_map(bitmap, {each.part, map, AssetRef(asset(map))});
            }
        } catch (const Error& error) {
            log_warning("an image is drawn without its normal map: " + cause_of(error));
        }
    }
}

}  // namespace strata::detail
