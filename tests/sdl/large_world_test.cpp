#include "sdl/studio.hpp"
#include "support/dice.hpp"

namespace strata::test {

TEST_CASE("a layer that draws its still sprites from copies shows what one without render cells does") {
    const auto play = [](RenderCells cells) {
        Studio s("software");
        s.layer.set_render_cells(cells);
        const std::array images{s.solid(red), s.solid(green), s.solid(white)};
        std::vector<Instance> sprites;
        Dice random(1);
        const auto any_sprite = [&] {
            return s.put(images.at(random.below(3)), Rect::around(Vec2{32, 24} + random.vector(30), {9, 6}));
        };
        while (sprites.size() < 30) sprites.push_back(any_sprite());
        // Copies are used only while most of what is near has one.
        for (int count = 0; count < 200; ++count) s.put(images[0], {{-3, 0}, {1, 1}});

        const Instance pivot = any_sprite();
        const auto change = [&] {
            Instance& sprite = sprites[random.below(sprites.size())];
            switch (random.below(15)) {
            case 0: return sprite.move_by(random.vector(5));
            case 1: return sprite.set_angle(random.real(0, 360));
            case 2: return sprite.set_size(Vec2(9) + random.vector(4));
            case 3: return sprite.set_tint(random.among({white, magenta, green}));
            case 4: return sprite.set_image(images.at(random.below(3)));
            case 5: return sprite.set_opacity(random.real(0.3, 1));
            case 6: return s.layer.set_pixel_snap(random.one_in(4));
            case 7: return sprite.set_scale(Vec2(1) + random.vector(0.5));
            case 8: return sprite.set_origin(random.vector(1));
            case 9: return sprite.set_flip(random.one_in(2), random.one_in(2));
            case 10: return sprite.set_flash(random.among({red, Color{0, 0, 0, 0}}));
            case 11: return sprite.set_blend(random.among({Blend::normal, Blend::additive}));
            case 12: sprite.set_parent(pivot); return pivot.move_by(random.vector(3));
            case 13:
                return sprite.has<CircleGraphic>() ? sprite.remove<CircleGraphic>()
                                                   : void(sprite.add(CircleGraphic{}));
            default: sprite.destroy(); sprite = any_sprite();
            }
        };
        s.layout.on_tick([&](double) { change(); });
        // Behind them all, it changes them once the frame's list has been made, and has that made again.
        const Instance rogue = s.put({}, {{0, 0}, {64, 48}});
        rogue.move_below(sprites[0]);
        rogue.add(CustomGraphic{[&](Canvas&) {
            const Instance victim = sprites[random.below(sprites.size())];
            if (!victim.alive() || victim.has<CircleGraphic>() || victim.parent()) return;
            if (random.one_in(2)) victim.set_tint(random.among({white, magenta, green}));
            if (random.one_in(4) && !s.layer.pixel_snap()) victim.move_by(random.vector(2));
            if (random.one_in(4)) s.layer.draw_order();
        }});
        std::vector<std::vector<Color>> pictures;
        for (int frame = 0; frame < 300; ++frame) {
            s.engine.advance(random.real(0, 0.03));
            if (random.one_in(2)) change();
            pictures.push_back(s.shoot().pixels);
        }
        return pictures;
    };
    const auto expected = play(RenderCells::off);
    CHECK((expected.front() != expected.back()));
    CHECK((play(RenderCells::on) == expected));
    CHECK((play(RenderCells::automatic) == expected));
}

}  // namespace strata::test
