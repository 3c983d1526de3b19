#include "games/survivors/offer.hpp"

#include "games/kit/game_menu.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::survivors {
namespace {

// So that a key or button that was meant for walking chooses nothing.
constexpr int deaf_ticks = 12;

Rect card_box(Vec2 screen, std::size_t index) {
    return Rect::around(glm::floor(screen / 2.0) + Vec2{0, 68 * static_cast<double>(index) - 44}, {380, 60});
}

void grant(Progress& progress, Gift gift) {
    ++progress.ranks.at(static_cast<std::size_t>(gift));
    if (gift == Gift::heart) progress.health = std::min(progress.full_health(), progress.health + 40);
}

void level_up(const Night& night, double /*dt*/) {
    Progress& progress = night.progress;
    if (progress.experience < progress.experience_needed() || progress.health == 0) return;
    progress.experience -= progress.experience_needed();
    ++progress.level;
    burst(night.glitter, night.heart(), 40);
    night.style.audio->play(night.cast.sounds.level);

    Offer offer;
    for (std::size_t gift = 0; gift < gift_count; ++gift) {
        if (progress.ranks.at(gift) < top_rank) offer.gifts.push_back(static_cast<Gift>(gift));
    }
    if (offer.gifts.empty()) {
        progress.health = progress.full_health();
        return;
    }
    night.layout.each<Fade, Text>([](Instance announcement, Fade&, Text&) { announcement.destroy(); });
    night.random.shuffle(offer.gifts);
    offer.gifts.resize(std::min<std::size_t>(offer.gifts.size(), 3));
    add_widget(night.display, {{0, 0}, night.layout.engine().config().viewport}).add(std::move(offer));
    night.layout.set_time_scale(0);
}

// Returns whether the selected card was taken.
bool steer_offer(Offer& offer, Input input, Vec2 screen) {
    const bool moved = std::exchange(offer.last_pointer, input.pointer()) != input.pointer();
    if (++offer.ticks_shown <= deaf_ticks) return false;
    return steer_choice(input, moved, offer.selected, offer.gifts.size(),
                        [screen](std::size_t index) { return card_box(screen, index); });
}

void read_offer(const Night& night) {
    night.layout.each<Offer>([&](Instance instance, Offer& offer) {
        const std::size_t before = offer.selected;
        if (steer_offer(offer, night.layout.engine().input(), instance.size())) {
            grant(night.progress, offer.gifts.at(offer.selected));
            night.style.audio->play(night.style.confirm);
            night.layout.set_time_scale(1);
            instance.destroy();
        } else if (offer.selected != before) {
            night.style.audio->play(night.style.move);
        }
    });
}

}  // namespace

void Offer::fields(Archive& archive) {
    archive("gifts", gifts);
    archive("selected", selected);
    archive("ticks_shown", ticks_shown);
    archive("last_pointer", last_pointer);
}

void Offer::draw(Canvas& canvas) const {
    const Layout layout = instance().layout();
    const auto& style = layout.engine().state<Style>();
    const auto& progress = layout.state<Progress>();
    const Rect first = card_box(canvas.size(), 0);
    canvas.fill_rect({{0, 0}, canvas.size()}, {11, 13, 30, 150});
    const auto write = [&](std::string_view words, const TextStyle& in, const Rect& box) {
        pen.set_style(in);
        pen.set_text(words);
        pen.draw(canvas, box);
    };
    write(fmt::format("Level {}", progress.level), style.title,
          {first.min - Vec2{0, 70}, {first.max.x, first.min.y - 10}});

    for (std::size_t index = 0; index < gifts.size(); ++index) {
        const GiftText& text = gift_texts.at(static_cast<std::size_t>(gifts[index]));
        const int rank = progress.rank(gifts[index]);
        const Rect card = card_box(canvas.size(), index);
        draw_plate(canvas, card);
        if (index == selected) canvas.draw_rect({card.min + 2.0, card.max - 2.0}, {ink::dusk, ink::gold, 2});
        draw_gift(canvas, layout.engine().state<Cast>(), gifts[index], rank + 1, card.min + Vec2{34, 27});

        TextStyle heading = style.label;
        heading.color = index == selected ? ink::gold : ink::white;
        const Rect line{card.min + Vec2{64, 10}, {card.max.x - 14, card.min.y + 32}};
        write(text.name, heading, line);
        write(rank == 0 ? text.first : text.later, style.small,
              {line.min + Vec2{0, 20}, line.max + Vec2{0, 20}});
        heading.align = Align::right;
        heading.color = ink::green;
        if (rank == 0) write("New", heading, line);
    }
}

void draw_gift(Canvas& canvas, const Cast& cast, Gift gift, int rank, Vec2 middle) {
    canvas.draw_image(cast.picture(gift_texts.at(static_cast<std::size_t>(gift)).icon),
                      Rect::around(middle, {26, 26}));
    canvas.fill_rect(Rect::around(middle + Vec2{0, 19}, {32, 8}), ink::night);
    for (int pip = 0; pip < top_rank; ++pip)
        canvas.fill_rect(Rect::around(middle + Vec2{6 * pip - 12, 19}, {4, 4}),
                         pip < rank ? ink::gold : ink::dusk);
}

void start_offers(const Night& night) {
    // A night that starts with a horde starts with the gifts that she would have earned against it.
    Progress& progress = night.progress;
    if (night.fixed_quota > 0) {
        for (int& rank : progress.ranks) {
            const int earned =
                std::max(rank, std::min(static_cast<int>(progress.wave + 1) * top_rank / 9, top_rank));
            progress.level += earned - std::exchange(rank, earned);
        }
        progress.health = progress.full_health();
    }
    night.while_playing(level_up);
    night.layout.on_tick([&night](double) { read_offer(night); }, Phase::early);
}

}  // namespace sandbox::survivors
