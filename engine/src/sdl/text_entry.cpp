#include "sdl/text_entry.hpp"

#include "api/input_access.hpp"
#include "base/utf8.hpp"
#include "geometry/vector.hpp"

#include <SDL_hints.h>

#include <cmath>
#include <utility>

namespace strata::detail {
namespace {

// Of the first `count` characters, or of all if there are fewer.
std::size_t bytes_of_characters(std::string_view text, int count) {
    std::string_view rest = text;
    for (; count > 0 && !rest.empty(); --count) take_code_point(rest);
    return text.size() - rest.size();
}

}  // namespace

void show_input_method_candidates() {
    SDL_SetHintWithPriority(SDL_HINT_IME_SHOW_UI, "1", SDL_HINT_DEFAULT);
}

TextEntry::TextEntry(Input input, SDL_Window* window, std::function<Vec2(Vec2)> window_to_screen)
    : input_(input), window_(window), window_to_screen_(std::move(window_to_screen)) {
    show_input_method_candidates();
    input_.text_entry() ? start() : stop();
}

TextEntry::~TextEntry() {
    stop_long_compositions();
}

void TextEntry::commit(std::string_view text) {
    input_.enter_text(text);
    composing_ = false;
}

void TextEntry::compose(std::string_view text, int start, int length) {
    Composition composition;
    append_valid_utf8(composition.text, text);
    const std::string_view valid = composition.text;
    composition.cursor = start < 0 ? valid.size() : bytes_of_characters(valid, start);
    composition.selection = bytes_of_characters(valid.substr(composition.cursor), length);
    input_.compose_text(composition);
    composing_ = queue_of(input_).is_composing();
}

void TextEntry::take_text(const SDL_TextEditingExtEvent& event) {
    if (asked_for_long_compositions_) texts_.emplace_back(event.text, &SDL_free);
}

// Left on, an input method would swallow keys and show its pop-ups during play. Acting only on a change lets
// a game's own text fields start it too.
void TextEntry::update() {
    texts_.clear();
    // The game has abandoned the composition, so the input method must not go on with it.
    if (composing_ && !queue_of(input_).is_composing()) {
        composing_ = false;
        SDL_ClearComposition();
    }
    if (input_.text_entry()) place_candidates();  // first, since some systems look only as text input starts
    if (started_ != input_.text_entry()) started_ ? stop() : start();
}

void TextEntry::start() {
    // Otherwise SDL cuts a composition off at 31 bytes, which is ten characters of Japanese.
    asked_for_long_compositions_ = SDL_GetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT) == nullptr;
    if (asked_for_long_compositions_)
        SDL_SetHintWithPriority(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1", SDL_HINT_DEFAULT);
    SDL_StartTextInput();
    started_ = true;
}

void TextEntry::stop() {
    SDL_StopTextInput();
    stop_long_compositions();
    started_ = false;
    area_.reset();
}

void TextEntry::stop_long_compositions() {
    if (!std::exchange(asked_for_long_compositions_, false)) return;
    SDL_SetHintWithPriority(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, nullptr, SDL_HINT_DEFAULT);
    for (SDL_Event late;
         SDL_PeepEvents(&late, 1, SDL_GETEVENT, SDL_TEXTEDITING_EXT, SDL_TEXTEDITING_EXT) > 0;)
        SDL_free(late.editExt.text);
}

// In every frame, since the screen can move in the window.
void TextEntry::place_candidates() {
    const std::optional<Rect> on_screen = input_.text_area();
    const std::optional<SDL_Rect> area = on_screen ? in_window(*on_screen) : std::nullopt;
    if (!area || (area_ && SDL_RectEquals(&*area, &*area_) == SDL_TRUE)) return;
    area_ = area;
    SDL_SetTextInputRect(&*area);
}

// Nothing while the window shows no screen.
std::optional<SDL_Rect> TextEntry::in_window(const Rect& on_screen) const {
    glm::ivec2 size{};
    SDL_GetWindowSize(window_, &size.x, &size.y);
    // The game gives only the way from the window to the screen, and three corners give the way back.
    const Vec2 corner = window_to_screen_({0, 0});
    const Vec2 across = window_to_screen_({size.x, 0}) - corner;
    const Vec2 down = window_to_screen_({0, size.y}) - corner;
    const double area = cross(across, down);
    if (!std::isnormal(area)) return std::nullopt;

    // SDL2 takes window units, but hands them to Windows as if they were pixels.
    if (std::string_view{SDL_GetCurrentVideoDriver()} == "windows")
        SDL_GetWindowSizeInPixels(window_, &size.x, &size.y);
    const Rect place = mapped_bounds(on_screen, [&](Vec2 point) {
        const auto within = [&](double share, int side) {
            return share > 0 ? std::round(std::min(share, 1.0) * side) : 0;
        };
        return Vec2{within(cross(point - corner, down) / area, size.x),
                    within(cross(across, point - corner) / area, size.y)};
    });
    const glm::ivec2 from(place.min), extent(place.size());
    return SDL_Rect{from.x, from.y, extent.x, extent.y};
}

}  // namespace strata::detail
