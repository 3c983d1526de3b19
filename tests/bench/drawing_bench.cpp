// Drawing 10,000 sprites of 8 images.
#include "sprites.hpp"

#include <strata/strata.hpp>

#include <SDL.h>

#include <array>

namespace bench {
namespace {

using namespace strata;

constexpr int side = image_side;

// The whole of a frame but its tick: culling, ordering, batching and submission.
class WithStrata {
public:
    explicit WithStrata(SharedScreen on) : screen_(std::move(on)), renderer_(engine_, screen_->sdl) {
        const std::vector<ObjectType> types = define_sprites(engine_, {0, 0});
        const Layer layer = layout_.add_layer({.name = "sprites"});
        for (const Sprite& sprite : scatter_sprites())
            layer.spawn(types.at(static_cast<std::size_t>(sprite.image)), sprite.corner);
    }
    std::uint64_t step() {
        renderer_.draw(layout_);
        return screen_->finish();
    }

private:
    SharedScreen screen_;
    Engine engine_{{.viewport = Screen::size}};
    Layout layout_ = engine_.add_layout({.name = "race"});
    Renderer renderer_;
};

class WithCopies {
public:
    explicit WithCopies(SharedScreen on) : screen_(std::move(on)) {
        for (int image = 0; image < image_count; ++image) textures_.push_back(screen_->texture(image, 1));
    }
    std::uint64_t step() {
        screen_->clear();
        for (const Sprite& sprite : sprites_) {
            const glm::vec2 corner = sprite.corner;
            const SDL_FRect target{corner.x, corner.y, side, side};
            SDL_RenderCopyExF(screen_->sdl, textures_[static_cast<std::size_t>(sprite.image)], nullptr,
                              &target, 0, nullptr, SDL_FLIP_NONE);
        }
        return screen_->finish();
    }

private:
    SharedScreen screen_;
    std::vector<Sprite> sprites_ = scatter_sprites();
    std::vector<SDL_Texture*> textures_;
};

// The least that SDL allows: fill the vertices, and make one call.
class WithGeometry {
public:
    explicit WithGeometry(SharedScreen on)
        : screen_(std::move(on)), atlas_(screen_->texture(0, image_count)) {
        for (int first = 0; first < static_cast<int>(vertices_.size()); first += 4) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + corner);
        }
    }
    std::uint64_t step() {
        constexpr std::array<glm::vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        SDL_Vertex* vertex = vertices_.data();
        for (const Sprite& sprite : sprites_) {
            for (const glm::vec2 corner : corners) {
                const glm::vec2 at = glm::vec2(sprite.corner) + corner * float{side};
                *vertex++ = {{at.x, at.y},
                             {255, 255, 255, 255},
                             {(static_cast<float>(sprite.image) + corner.x) / image_count, corner.y}};
            }
        }
        screen_->clear();
        const SDL_Vertex& first = vertices_[0];
        constexpr int stride = sizeof(SDL_Vertex);
        SDL_RenderGeometryRaw(screen_->sdl, atlas_, &first.position.x, stride, &first.color, stride,
                              &first.tex_coord.x, stride, static_cast<int>(vertices_.size()), indices_.data(),
                              static_cast<int>(indices_.size()), sizeof(int));
        return screen_->finish();
    }

private:
    SharedScreen screen_;
    SDL_Texture* atlas_;
    std::vector<Sprite> sprites_ = scatter_sprites();
    std::vector<SDL_Vertex> vertices_ = std::vector<SDL_Vertex>(4 * sprites_.size());
    std::vector<int> indices_;
};

constexpr const char* copies = "SDL_RenderCopyExF, 8 textures";
constexpr const char* geometry = "SDL_RenderGeometryRaw, one atlas";
constexpr const char* sfml = "sf::Sprite, 8 textures";

// Without one, SFML ends the program.
const bool has_display = SDL_getenv("DISPLAY") != nullptr && *SDL_getenv("DISPLAY") != 0;

std::vector<Contender> ways_to_draw() {
    const SharedScreen shared = std::make_shared<const Screen>();
    std::vector all{contender<WithStrata>("Strata", shared), contender<WithCopies>(copies, shared),
                    contender<WithGeometry>(geometry, shared)};
    if (has_display) {
        all.push_back(sfml_sprites(sfml, shared, 1));
        all.push_back(sfml_sprites("sf::Sprite, one atlas", shared, image_count));
    } else {
        all[0].note = [] { return "SFML is left out, since there is no X display"; };
    }
    return all;
}

std::vector<Goal> goals() {
    std::vector<Goal> all{{"Strata", 5, Goal::times_as_fast, {copies}},
                          {"Strata", 1.6, Goal::times_the_time, {geometry}}};
    if (has_display) all.push_back({"Strata", 5, Goal::times_as_fast, {sfml}});
    return all;
}

const bool added =
    add_race({.name = "Drawing 10,000 sprites", .contenders = ways_to_draw, .goals = goals(), .draws = true});

}  // namespace
}  // namespace bench
