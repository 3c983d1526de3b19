#include "games/survivors/offer.hpp"

#include "games/kit/game_menu.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::survivors {
namespace {

// So that a key or button that was meant for walking chooses nothing.
constexpr int deaf_ticks = 12;

void grant(Progress& progress, Gift gift) {
    ++progress.ranks.at(static_cast<std::size_t>(gift));
    if (gift == Gift::heart) progress.health = std::min(progress.full_health(), progress.health + 40);
}

void offer(const Night& night, const std::vector<Gift>& gifts) {
    const Instance page = open_page(night.layout, fmt::format("Level {}", night.progress.level), false);
    const Instance cards = add_column(page, {.gap = 8});
    widget_of(cards).set_enabled(false);
    for (const Gift gift : gifts)
        add_way_out(night.layout, add_widget(cards, Card(night, gift)),
                    [&night, gift] { grant(night.progress, gift); });
    page.layout().on_tick(
        [cards, ticks = 0](double) mutable { widget_of(cards).set_enabled(++ticks >= deaf_ticks); });
}

void level_up(const Night& night, double /*dt*/) {
    Progress& progress = night.progress;
    if (progress.experience < progress.experience_needed() || progress.health == 0) return;
    progress.experience -= progress.experience_needed();
    ++progress.level;
    burst(night.glitter, night.heart(), 40);
    night.style.audio->play(night.cast.sounds.level);

    std::vector<Gift> gifts;
    for (std::size_t gift = 0; gift < gift_count; ++gift) {
        if (progress.ranks.at(gift) < top_rank) gifts.push_back(static_cast<Gift>(gift));
    }
    if (gifts.empty()) {
        progress.health = progress.full_health();
        return;
    }
    night.layout.each<Fade, Text>([](Instance announcement, Fade&, Text&) { announcement.destroy(); });
    night.random.shuffle(gifts);
    gifts.resize(std::min<std::size_t>(gifts.size(), 3));
    offer(night, gifts);
}

}  // namespace

void Card::paint(Canvas& canvas, const Rect& card) const {
    const Style& style = night->style;
    const auto write = [&](std::string_view words, const TextStyle& in, const Rect& box) {
        pen.set_style(in);
        pen.set_text(words);
        pen.draw(canvas, box);
    };
    const GiftText& text = gift_texts.at(static_cast<std::size_t>(gift));
    const int rank = night->progress.rank(gift);
    const bool selected = state() == WidgetState::focused || state() == WidgetState::pressed;
    draw_plate(canvas, style, card);
    if (selected) theme().focused.draw(canvas, {card.min + 2.0, card.max - 2.0}, theme().scale);
    draw_gift(canvas, night->cast, gift, rank + 1, card.min + Vec2{34, 27});

    TextStyle heading = style.label;
    heading.color = selected ? ink::gold : ink::white;
    const Rect line{card.min + Vec2{64, 10}, {card.max.x - 14, card.min.y + 32}};
    write(text.name, heading, line);
    write(rank == 0 ? text.first : text.later, style.small, {line.min + Vec2{0, 20}, line.max + Vec2{0, 20}});
    heading.align = Align::right;
    heading.color = ink::green;
    if (rank == 0) write("New", heading, line);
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
}

}  // namespace sandbox::survivors
