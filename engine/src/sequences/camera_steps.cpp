// The steps that take the main camera from what it follows, and give it back.
#include "behaviors/camera_hold.hpp"
#include "sequences/sequence_run.hpp"
#include "sequences/step_place.hpp"

#include <strata/portable_math.hpp>

namespace strata {

using namespace detail;

namespace {

struct GlideCamera {
    void start(StepContext& step) {
        SequenceRun& run = SequenceRun::of(step);
        const Camera camera = step.layout().camera();
        from = to = {camera.center(), camera.zoom(), camera.angle()};
        if (place) {
            run.take_camera();
            to = {from.center, move.zoom.value_or(from.zoom), move.angle.value_or(from.angle)};
        } else if (run.has_camera()) {
            to = run.take_camera();
        }
    }
    bool update(StepContext& step) {
        const bool has_ended = reached(move.duration, step.elapsed());
        show(step, has_ended ? 1 : eased(move.ease, step.elapsed() / move.duration), move.duration == 0);
        if (has_ended && !place) SequenceRun::of(step).release_camera(move.duration == 0);
        return has_ended;
    }
    double time_left(StepContext& step) const { return move.duration - step.elapsed(); }
    void skip(StepContext& step) {
        show(step, 1, true);
        if (!place) SequenceRun::of(step).release_camera(true);
    }
    void fields(Archive& archive) {
        archive("from", from);
        archive("to", to);
    }

    // It heads for where its aim is now, or was last. Zooming by equal factors looks steady.
    void show(StepContext& step, double share, bool cuts) {
        const Camera camera = step.layout().camera();
        to.center = (place ? point_of(*place, step) : followed_center(camera)).value_or(to.center);
        camera.set_zoom(share == 1 ? to.zoom : from.zoom * portable::pow(to.zoom / from.zoom, share));
        camera.set_angle(portable::lerp(from.angle, to.angle, share));
        const Vec2 center = portable::lerp(from.center, to.center, share);
        cuts ? camera.teleport(center) : camera.set_center(center);
    }

    std::optional<StepPlace> place;  // none on the way back
    CameraMove move;
    CameraShot from{}, to{};
};

CameraMove checked_move(const CameraMove& move) {
    not_negative(move.duration, "the duration");
    known(move.ease, Ease::bounce_in_out, "the easing");
    positive(move.zoom.value_or(1), "the zoom");
    finite(move.angle.value_or(0), "the angle");
    return move;
}

}  // namespace

SequenceStep steps::move_camera(StepPlace place, const CameraMove& move) {
    const ApiCall call;
    std::vector<std::string> roles = roles_with({}, place);
    return builtin_step("move_camera", std::move(roles), GlideCamera{std::move(place), checked_move(move)});
}

SequenceStep steps::return_camera(double seconds, Ease ease) {
    const ApiCall call;
    return builtin_step("return_camera", {}, GlideCamera{std::nullopt, checked_move({seconds, ease})});
}

}  // namespace strata
