// SFML's sf::Sprite, drawn one by one into a texture of the screen's size.
#include "sprites.hpp"

#include <strata/view.hpp>  // or clang-tidy takes its declaration for a slip for sf::View

#include <SFML/Graphics.hpp>

#include <chrono>
#include <optional>
#include <stdexcept>

namespace bench {
namespace {

// A thread has one OpenGL context at a time, so SFML borrows it from SDL. That is not timed.
class WithSfml {
public:
    WithSfml(SharedScreen on, int images_per_texture) : screen_(std::move(on)) {
        screen_->without_context([&] {
            context_.emplace();
            set_up(images_per_texture);
            context_->setActive(false);
        });
    }
    WithSfml(const WithSfml&) = delete;
    WithSfml& operator=(const WithSfml&) = delete;
    ~WithSfml() {
        screen_->without_context([&] {
            context_->setActive(true);
            textures_.clear();
            target_.reset();
            context_.reset();
        });
    }

    std::uint64_t step() {
        std::uint64_t digest = 0;
        screen_->without_context([&] {
            if (!context_->setActive(true)) throw std::runtime_error("SFML cannot use its context");
            const auto start = std::chrono::steady_clock::now();
            target_->clear();
            for (const sf::Sprite& sprite : sprites_) target_->draw(sprite);
            target_->display();
            seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            if (fills_pixels()) digest = picture_digest(target_->getTexture().copyToImage().getPixelsPtr());
            context_->setActive(false);
        });
        return digest;
    }
    double seconds() const { return seconds_; }

private:
    void set_up(int images_per_texture) {
        if (!target_.emplace().create(Screen::size.x, Screen::size.y))
            throw std::runtime_error("SFML cannot make its target");
        textures_.resize(static_cast<std::size_t>(image_count / images_per_texture));
        int first = 0;
        for (sf::Texture& texture : textures_) {
            texture.create(static_cast<unsigned>(image_side * images_per_texture), image_side);
            texture.update(&strip(first, images_per_texture).front().r);
            first += images_per_texture;
        }
        for (const Sprite& sprite : scatter_sprites()) {
            const sf::IntRect part{sprite.image % images_per_texture * image_side, 0, image_side, image_side};
            const glm::vec2 corner = sprite.corner;
            sprites_
                .emplace_back(textures_[static_cast<std::size_t>(sprite.image / images_per_texture)], part)
                .setPosition(corner.x, corner.y);
        }
    }

    SharedScreen screen_;
    std::optional<sf::Context> context_;
    std::optional<sf::RenderTexture> target_;
    std::vector<sf::Texture> textures_;
    std::vector<sf::Sprite> sprites_;
    double seconds_ = 0;
};

}  // namespace

Contender sfml_sprites(std::string name, SharedScreen screen, int images_per_texture) {
    return contender<WithSfml>(std::move(name), std::move(screen), images_per_texture);
}

}  // namespace bench
