#include "render/painter.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

std::uint64_t paint_pass(const DrawList& list, const Pass& pass, Painter& painter) {
    const std::span<const Batch> batches = list.batches_of(pass);
    const auto draw_all = [&](Mix over) {
        for (const Batch& batch : batches) {
            painter.draw(list.quads_of(batch), batch.page, batch.mix == Mix::over ? over : batch.mix);
        }
    };
    if (pass.opacity == 255) {
        draw_all(Mix::over);
        return batches.size();
    }

    // One alpha cannot say how much of each channel behind a multiplying sprite gets through. A layer with
    // such sprites is therefore two pictures: what it lets through, and then what it adds.
    const bool multiplies = std::ranges::find(batches, Mix::multiply, &Batch::mix) != batches.end();
    if (multiplies) {
        painter.begin_group({255, 255, 255, 255});
        draw_all(Mix::shade);
        painter.end_group(Mix::multiply, pass.opacity);
    }
    painter.begin_group({0, 0, 0, 0});
    draw_all(Mix::over);
    painter.end_group(multiplies ? Mix::light : Mix::over, pass.opacity);
    return (batches.size() + 1) * (multiplies ? 2 : 1);
}

}  // namespace

std::uint64_t paint(const DrawList& list, Painter& painter) {
    std::uint64_t draw_calls = 0;
    for (const Pass& pass : list.passes) {
        if (pass.batch_count > 0) draw_calls += paint_pass(list, pass, painter);
    }
    return draw_calls;
}

}  // namespace strata::detail
