// A run is saved as its frames, parents first. They are one flat list, since calls nest deeper than a save
// can.
#include "behaviors/camera_hold.hpp"
#include "sequences/sequence_run.hpp"

namespace strata::detail {

void CameraShot::fields(Archive& archive) {
    archive("center", center);
    archive("zoom", zoom);
    archive("angle", angle);
    finite(center, "a camera's centre");
    positive(zoom, "a camera's zoom");
    finite(angle, "a camera's angle");
}

void SequenceRun::frame_fields(Archive& archive, StepFrame& frame) {
    using Stage = StepFrame::Stage;
    const StepNode& node = *frame.node;
    bool is_open = !frame.children.empty();
    std::uint64_t outline = node.outline_at(frame.index);
    archive("stage", frame.stage, Stage::running);
    archive("index", frame.index, 0);
    archive("open", is_open, false);
    archive("outline", outline);
    const bool is_running = frame.stage == Stage::running;
    if (archive.loading()) {
        const std::size_t count = node.children.size();
        const bool has_child =
            frame.index < count || (node.kind == StepKind::in_order && !is_open && frame.index == count);
        const bool is_indexed = node.kind == StepKind::in_order || node.kind == StepKind::branch;
        if ((is_indexed && !has_child) || outline != node.outline_at(frame.index)) {
            fail(ErrorCode::bad_file, "the sequence " + in_quotes(name_) +
                                          " has changed since the save, in the steps up to where it had got");
        }
        known(frame.stage, Stage::done, "a step's stage");
        if (is_open && (!is_running || node.kind == StepKind::action))
            archive.refuse("a step has steps under way that it cannot have");
        if (is_open) open_children(frame);
        if (is_running && node.action) frame.action = node.action->clone();
    }
    archive("began", frame.began);
    archive("moment", frame.moment, frame.began);
    if (!(frame.began >= 0 && frame.moment >= 0)) archive.refuse("a time is negative or not a number");
    if (!is_running) return;
    archive("holds", frame.holds, {});
    if (node.action || node.is_endless()) archive("wakes", frame.wakes, std::nullopt);
    if (!(frame.wakes.value_or(0) >= 0)) archive.refuse("a time is negative or not a number");
    if (!node.action) return;
    archive("updated", frame.updated, frame.began);
    if (!(frame.updated >= 0)) archive.refuse("a time is negative or not a number");
    archive("due", frame.is_due, false);
    archive("signal", frame.signal, {});
    archive.record("state", [&] { frame.action->fields(archive); });
}

void SequenceRun::fields(Archive& archive) {
    archive("name", name_);
    archive("cast", cast_);
    archive("paused_at", paused_at_, std::nullopt);
    archive("paused_for", paused_for_, 0);
    archive("steps_paused", steps_paused_, paused());
    archive("skipping", skipping_, false);
    archive("skip_clock", skip_clock_, std::nullopt);
    archive("cancelled", cancelled_, false);
    archive("signalled", signalled_, false);
    archive("unheard", unheard_, {});
    if (archive.loading() || camera_) archive("camera", camera_);

    std::vector<StepFrame*> frames;  // when loading, those still to come, with the next one last
    if (!archive.loading()) {
        root_.each([&](StepFrame& frame) { frames.push_back(&frame); });
        archive.records("steps", frames.size(), [&](std::size_t at) { frame_fields(archive, *frames[at]); });
        return;
    }
    if (!(paused_for_ >= 0 && paused_at_.value_or(0) <= layout_.time() && skip_clock_.value_or(0) >= 0) ||
        (paused() && (skipping_ || cancelled_)) || (skip_clock_ && !skipping_))
        archive.refuse("a sequence's clock is out of order");
    begin(std::string(name_), cast_);
    frames.push_back(&root_);
    archive.records("steps", 0, [&](std::size_t) {
        if (frames.empty()) archive.refuse("a sequence has too many steps under way");
        StepFrame& frame = *frames.back();
        frames.pop_back();
        frame_fields(archive, frame);
        for (std::size_t at = frame.children.size(); at-- > 0;) frames.push_back(&frame.children[at]);
    });
    if (!frames.empty()) archive.refuse("a sequence lacks a step that is under way");
    if (camera_) hold_camera(layout_.camera());
}

}  // namespace strata::detail
