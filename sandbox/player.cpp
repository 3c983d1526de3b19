#include "player.hpp"

#include "art.hpp"

using namespace strata;

namespace sandbox {

Instance spawn_player(const SceneContext& context, Layer layer, const PlayerDef& def) {
    constexpr double steps_a_second = 12;
    const std::vector<Image> frames = load_frames(context.engine, "player", 24);
    const Image standing = frames.front();
    const ObjectType type = define_type(context.engine, {.name = "player",
                                                         .image = standing,
                                                         .size = Vec2(standing.size()) * def.scale,
                                                         .origin = {0.5, 1},
                                                         .shape = Shape::box({{0.2, 0.1}, {0.8, 1}})});
    const Instance player = layer.spawn(type, def.start);
    const Layout layout = layer.layout();

    const auto walk = [=, input = context.engine.input()](double dt) {
        const Vec2 wanted = player.position() + input.vector("steer") * def.speed * dt;
        const Vec2 next = glm::clamp(wanted, def.area.min, def.area.max);
        if (next == player.position()) {
            if (player.image() != standing) player.set_image(standing);
            return;
        }
        if (next.x != player.position().x) player.set_flip(next.x < player.position().x, false);
        player.set_position(next);
        const auto step = static_cast<std::size_t>(layout.time() * steps_a_second);
        player.set_image(frames[1 + step % (frames.size() - 1)]);
    };
    layout.on_tick(walk, Phase::movement);
    return player;
}

}  // namespace sandbox
