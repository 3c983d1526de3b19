#include "saving/transition_saving.hpp"

namespace strata::detail {

void serialize_transition(Serializer& serializer) {
    Archive& archive = serializer.archive;
    EngineState& engine = serializer.engine();
    if (!archive.loading() && (engine.transition_under_way() == nullptr || !engine.current()->saved)) return;
    TransitionRun run = archive.loading() ? TransitionRun() : *engine.transition_under_way();
    Transition& transition = run.transition;
    archive.record("transition", [&] {
        archive("seconds", transition.duration);
        archive("pauses", transition.pauses);
        archive("ticks_done", run.ticks_done);
        archive("layout_has_ticked", run.layout_has_ticked);
        if (archive.hashing()) return;
        archive("kind", transition.kind);
        archive("color", transition.color);
        archive("direction", transition.direction);
        if (!archive.loading()) return;
        transition.validate();
        if (engine.current() == nullptr) archive.refuse("there is no such layout");
        run.layout = engine.current()->world.serial();
        engine.set_transition(run);
    });
}

}  // namespace strata::detail
