#include "render/painter.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

std::uint64_t paint_pass(const DrawList& list, const Pass& pass, Painter& painter) {
    const std::span<const Batch> batches = list.batches_of(pass);
    std::uint64_t calls = 0;
    const auto draw_all = [&](BlendOp over) {
        for (const Batch& batch : batches)
            calls +=
                painter.draw(list.quads_of(batch), batch.blend_op == BlendOp::over ? over : batch.blend_op);
    };
    if (pass.opacity == 255) {
        draw_all(BlendOp::over);
        return calls;
    }

    // One alpha cannot say how much of each channel behind a multiplying sprite gets through. A layer with
    // such sprites is therefore two pictures: what it lets through, and then what it adds.
    const bool multiplies = std::ranges::find(batches, BlendOp::multiply, &Batch::blend_op) != batches.end();
    if (multiplies) {
        painter.begin_group({255, 255, 255, 255});
        draw_all(BlendOp::shade);
        painter.end_group(BlendOp::multiply, pass.opacity);
    }
    painter.begin_group({0, 0, 0, 0});
    draw_all(BlendOp::over);
    painter.end_group(multiplies ? BlendOp::light : BlendOp::over, pass.opacity);
    return calls + (multiplies ? 2 : 1);
}

}  // namespace

std::uint64_t paint(const DrawList& list, Painter& painter) {
    painter.take(list.quads);
    std::uint64_t draw_calls = 0;
    for (const Pass& pass : list.passes) {
        if (pass.batch_count > 0) draw_calls += paint_pass(list, pass, painter);
    }
    return draw_calls;
}

}  // namespace strata::detail
