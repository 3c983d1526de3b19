// Each edit is made to the model and to the engine.
#include "player.hpp"

#include <algorithm>

namespace strata::test {

void Player::edit() {
    outlines_.clear();
    const Id id = anyone();
    Thing& thing = model_.thing(id);
    switch (random_.below(18)) {
    case 0:
    case 1: spawn(somewhere()); break;
    case 2:
    case 3: destroy(id); break;
    case 4:
    case 5: reform(id); break;
    case 6: reshape(id); break;
    case 7: handle(id).set_collides(thing.collides = !thing.collides); break;
    case 8: handle(id).set_visible(thing.visible = !thing.visible); break;
    case 9:
        for (int count = 0; count < 8; ++count) model_.thing(anyone()).marked = random_.one_in(2);
        break;
    case 10: restack(id, anyone()); break;
    case 11:
        // Enough at one place to use up the keys between two neighbours.
        for (int count = random_.among({2, 2, 2, 60}); count > 0; --count) {
            const Id other = anyone();
            if (model_.thing(other).layer == thing.layer) restack(other, id);
            if (count > 2) restack(anyone(), id);
        }
        break;
    case 12: edit_layer(random_.below(layers_.size())); break;
    case 13: edit_camera(); break;
    case 14:
        // So many changes that retesting every pair is cheaper.
        for (const Id each : living_) move(each);
        break;
    default: move(id);
    }
}

void Player::spawn(Vec2 world_position) {
    Thing thing{.id = model_.things.size() + 1,
                .type = random_.below(types_.size()),
                .layer = random_.one_in(2) ? 0 : random_.below(layers_.size()),
                .size = any_size(),
                .angle = random_.one_in(4) ? any_angle() : 0,
                .shape = {{corners({{0, 0}, {1, 1}})}},
                .marked = random_.one_in(2)};
    thing.position = model_.from_world(thing.layer, world_position);
    handles_.push_back(
        layers_[thing.layer].spawn(types_[thing.type], thing.position, {thing.size, thing.angle}));
    require(handles_.back().id() == thing.id, "ids do not count up", thing.id);
    model_.layers[thing.layer].z_order.push_back(thing.id);
    model_.things.push_back(thing);
    living_.push_back(thing.id);
}

void Player::destroy(Id id) {
    if (living_.size() == 1) return;
    handle(id).destroy();
    model_.thing(id).alive = false;
    std::erase(living_, id);
    dying_.push_back(id);
}

void Player::move(Id id) {
    Thing& thing = model_.thing(id);
    const Vec2 step = offset(scene_.sprite_size / 2);
    switch (random_.below(4)) {
    case 0: handle(id).teleport(thing.position = model_.from_world(thing.layer, somewhere())); break;
    case 1: handle(id).set_position(thing.position = model_.from_world(thing.layer, somewhere())); break;
    default: handle(id).move_by(step); thing.position += step;
    }
}

void Player::reform(Id id) {
    Thing& thing = model_.thing(id);
    const auto factor = [&] { return random_.among({-2.0, -1.0, 0.5, 1.0, 2.0}); };
    const auto fraction = [&] { return random_.among({0.0, 0.25, 0.5, 1.0, -2.0}); };
    switch (random_.below(5)) {
    case 0: handle(id).set_size(thing.size = any_size()); break;
    case 1: handle(id).set_angle(thing.angle = any_angle()); break;
    case 2: handle(id).set_scale(thing.scale = {factor(), factor()}); break;
    case 3: handle(id).set_origin(thing.origin = {fraction(), fraction()}); break;
    default:
        thing.flip = {random_.among({-1.0, 1.0}), random_.among({-1.0, 1.0})};
        handle(id).set_flip(thing.flip.x < 0, thing.flip.y < 0);
    }
}

void Player::reshape(Id id) {
    const auto become = [&](const Shape& shape, std::vector<Piece> pieces) {
        handle(id).set_shape(shape);
        model_.thing(id).shape = std::move(pieces);
    };
    const Rect part =
        random_.among<Rect>({{{0, 0}, {1, 1}}, {{0.25, 0.5}, {0.75, 1}}, {{-1, 0}, {1.5, 0.5}}});
    const std::vector<Vec2> triangle{{0, 0}, {0, 1}, {1, 1}};
    switch (random_.below(4)) {
    case 0: become(Shape::box(part), {{corners(part)}}); break;
    case 1: become(Shape::circle(), {}); break;
    case 2: become(Shape::polygon(triangle), {{triangle}}); break;
    default:
        become(Shape::polygon({{0, 0}, {0.25, 0}, {0.25, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}),
               {{corners({{0, 0}, {0.25, 1}})}, {corners({{0, 0.5}, {1, 1}})}});
    }
}

void Player::restack(Id id, Id other) {
    if (id == other) return;
    Thing& thing = model_.thing(id);
    std::erase(model_.layers[thing.layer].z_order, id);
    const std::size_t way = random_.below(10);
    if (way == 2) thing.layer = random_.below(layers_.size());
    if (way > 2) thing.layer = model_.thing(other).layer;

    std::vector<Id>& order = model_.layers[thing.layer].z_order;
    auto place = order.end();
    if (way == 0) {
        handle(id).move_to_bottom();
        place = order.begin();
    } else if (way == 1) {
        handle(id).move_to_top();
    } else if (way == 2) {
        handle(id).move_to_layer(layers_[thing.layer]);
    } else if (way == 3) {
        handle(id).move_below(handle(other));
        place = std::ranges::find(order, other);
    } else {
        handle(id).move_above(handle(other));
        place = std::ranges::find(order, other) + 1;
    }
    order.insert(place, id);
}

void Player::edit_layer(std::size_t layer) {
    Sheet& sheet = model_.layers[layer];
    const Layer real = layers_[layer];
    const auto factor = [&](std::initializer_list<double> exact) {
        return scene_.whole_numbers || random_.one_in(2) ? random_.among(exact) : random_.real(0.3, 1);
    };
    switch (random_.below(7)) {
    case 0: real.set_parallax(sheet.parallax = {factor({0, 0.5, 1, 1}), factor({-1, 0.5, 1, 1})}); break;
    case 1: real.set_scale(sheet.scale = factor({0.5, 1, 2})); break;
    case 2: real.set_zoom_rate(sheet.zoom_rate = factor({0, 1})); break;
    case 3: real.set_angle(sheet.angle = any_angle()); break;
    case 4: real.set_collides(sheet.collides = !sheet.collides || random_.one_in(2)); break;
    case 5: real.set_visible(sheet.visible = !sheet.visible || random_.one_in(2)); break;
    default: real.set_y_sort(sheet.y_sort = !sheet.y_sort);
    }
}

void Player::edit_camera() {
    const Camera camera = layout_.camera();
    switch (random_.below(5)) {
    case 0:
        camera.set_zoom(model_.zoom = scene_.whole_numbers ? random_.among({0.5, 1.0, 2.0}) : number(0.4, 3));
        break;
    case 1: camera.set_angle(model_.camera_angle = any_angle()); break;
    case 2: camera.teleport(model_.camera = somewhere()); break;
    default: camera.set_center(model_.camera += offset(24));
    }
}

}  // namespace strata::test
