#include "render/draw_list.hpp"

namespace strata::detail {

bool DrawList::reads(PageIndex page) const {
    const auto has_triangles = [&](const Batch& batch) {
        return batch.kind == Batch::Kind::triangles && batch.with == page;
    };
    const auto has_image = [&](const Shading& shading) {
        return std::ranges::count(shading.pages, page) > 0;
    };
    return std::ranges::find(quads, page, &Quad::page) != quads.end() ||
           std::ranges::find(shaded_quads, static_cast<float>(page), &ShadedQuad::page) !=
               shaded_quads.end() ||
           std::ranges::any_of(batches, has_triangles) || std::ranges::any_of(inner_batches, has_triangles) ||
           std::ranges::any_of(shadings, has_image);
}

void DrawList::clear() {
    quads.clear();
    vertices.clear();
    shaded_quads.clear();
    shadings.clear();
    shading_values.clear();
    batches.clear();
    wholes.clear();
    inner_batches.clear();
    passes.clear();
    effects = {};
    light_batches.clear();
    has_normals = false;
}

}  // namespace strata::detail
