#include "base/check.hpp"
#include "base/utf8.hpp"
#include "ui/interface.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/value_widgets.hpp>

namespace strata {

using namespace detail;

namespace {

// Valid, and with no control characters.
std::string typeable(std::string_view text) {
    std::string kept;
    append_valid_utf8(kept, text);
    std::erase_if(kept, [](unsigned char byte) { return byte < ' ' || byte == 127; });
    return kept;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) ++count;
    return count;
}

bool is_either_down(const Input& input, Key left, Key right) {
    return input.down(left) || input.down(right);
}

}  // namespace

// The text as it is shown, with what an input method has so far at the caret.
struct TextField::Line {
    const Text& text;
    Rect well, box;  // `box` has been shifted
    std::size_t caret;
};

TextField::TextField(Phrase caption, const TextFieldDef& def)
    : CaptionedWidget(std::move(caption)), placeholder_(def.placeholder), max_length_(def.max_length) {
    const ApiCall call;
    set_value(def.text);
}

void TextField::set_value(std::string_view text) {
    if (max_length_ < 1 || max_length_ > 4096)
        reject("a text field's length", "from 1 to 4,096", static_cast<double>(max_length_));
    mark_ = 0;
    caret_ = text_.size();
    replace_selection(text);
}

// Returns whether the text has changed.
bool TextField::replace_selection(std::string_view text) {
    // Accents join the character before them, so the length alone would be no limit.
    constexpr std::size_t most_bytes_each = 32;
    const auto [from, to] = std::minmax({caret_, mark_});
    const std::string before = text_.substr(0, from), after = text_.substr(to);
    std::string head = before + typeable(text.substr(0, max_length_ * most_bytes_each * 2));
    std::size_t end = 0;
    for (std::size_t room = max_length_ - std::min(count_characters(after), max_length_);
         room > 0 && end < head.size(); --room) {
        const std::size_t next = next_character(head, end);
        if (next + after.size() > max_length_ * most_bytes_each) break;
        end = next;
    }
    head.resize(std::max(end, before.size()));
    caret_ = mark_ = head.size();
    return std::exchange(text_, head + after) != text_;
}

void TextField::type(std::string_view text) {
    if (replace_selection(text) && instance()) report_change();
}

void TextField::backspace() {
    if (mark_ == caret_) mark_ = previous_character(text_, caret_);
    type("");
}

void TextField::confirm() {
    editing_ = false;
    if (instance()) report_press();
}

TextField::Line TextField::line(const Rect& box) const {
    const Theme& look = theme();
    const Rect well = value_box(box, look.value_width * 1.5), inner = inset(well, {3 * look.scale, 0});
    const std::string_view composed = editing_ ? composition_.text : std::string_view();
    const TextStyle style = line_style(look, state() == WidgetState::disabled ? look.faint : look.text);
    if (shown_.style() != style) shown_.set_style(style);
    composed.empty() ? shown_.set_text(text_) : shown_.set_text(std::string(text_).insert(caret_, composed));
    const std::size_t caret = caret_ + std::min(composition_.cursor, composed.size());
    // The shift follows from the caret alone, so a click means the same whether or not frames are drawn.
    const double place = shown_.caret_at(caret, inner).min.x;
    const double shift = editing_ ? place - std::max(std::min(place, inner.max.x), inner.min.x) : 0;
    return {shown_, well, shifted(inner, {-std::ceil(shift), 0}), caret};
}

void TextField::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    Engine& engine = engine_of(*this);
    paint_row(canvas, box, look.value_width * 1.5);
    const Line shown = line(box);
    look.well.draw(canvas, shown.well, look.scale);
    // Only at the sides, since the dots of some scripts hang far below the line.
    canvas.push_clip(grown(inset(shown.well, Vec2{look.scale}), {0, box.size().y}));
    const std::string_view words = shown.text.text();
    // Character by character, since those of a selection may lie apart in text of both directions.
    const auto each_box = [&](std::size_t from, std::size_t to, const auto& fn) {
        while (editing_ && from < to) {
            const std::size_t start = std::exchange(from, next_character(words, from));
            fn(merged(shown.text.caret_at(start, shown.box), shown.text.caret_at(from, shown.box)));
        }
    };
    if (composition_.text.empty()) {
        each_box(std::min(caret_, mark_), std::max(caret_, mark_),
                 [&](const Rect& part) { canvas.fill_rect(part, look.well.edge); });
    }
    each_box(caret_, caret_ + composition_.text.size(), [&](const Rect& part) {
        canvas.fill_rect({{part.min.x, part.max.y - look.scale}, part.max}, look.accent);
    });
    (words.empty() ? placeholder_.text(engine, line_style(look, look.faint)) : shown.text)
        .draw(canvas, shown.box);
    const bool blinks_on = std::fmod(instance().layout().unscaled_time(), 1) < 0.6;
    if (editing_ && blinks_on) {
        const Rect caret = inset(shown.text.caret_at(shown.caret, shown.box), {0, look.scale});
        canvas.fill_rect({caret.min - Vec2{look.scale, 0}, caret.max}, look.accent);
    }
    canvas.pop_clip();
}

Vec2 TextField::natural_size(double /*width*/) const {
    return row_size(theme().value_width * 1.5);
}

void TextField::accept(Device device) {
    mark_ = caret_ = text_.size();
    editing_ = device != Device::pad;
    if (device == Device::pad) open_keyboard(instance());
}

void TextField::click(Vec2 point, Device /*device*/) {
    drag(point, point);
}

void TextField::drag(Vec2 start, Vec2 point) {
    if (!composition_.text.empty() && editing_) return;
    const Line shown = line({{}, instance().size()});
    mark_ = shown.text.byte_at(start, shown.box);
    caret_ = shown.text.byte_at(point, shown.box);
    editing_ = true;
}

void TextField::move_caret(const Input& input) {
    const bool selects = is_either_down(input, Key::left_shift, Key::right_shift);
    const auto [from, to] = std::minmax({caret_, mark_});
    const auto go = [&](Key key, std::size_t place) {
        if (!input.pressed_or_repeated(key)) return;
        caret_ = place;
        if (!selects) mark_ = place;
    };
    const bool collapses = from != to && !selects;
    go(Key::left, collapses ? from : previous_character(text_, caret_));
    go(Key::right, collapses ? to : next_character(text_, caret_));
    go(Key::home, 0);
    go(Key::end, text_.size());
    const bool commands = is_either_down(input, Key::left_ctrl, Key::right_ctrl) ||
                          is_either_down(input, Key::left_meta, Key::right_meta);
    if (commands && input.pressed(Key::a) && input.text().empty()) {
        mark_ = 0;
        caret_ = text_.size();
    }
}

void TextField::step(const Input& input) {
    // These move the focus, and a gamepad has a keyboard of its own.
    const std::optional<Control> control = input.pressed_control();
    if (input.pressed(Key::up) || input.pressed(Key::down) || input.pressed(Key::tab) ||
        (control && control->device == Device::pad)) {
        editing_ = false;
        return;
    }
    keep_text_entry(engine_of(*this));
    if (!input.text().empty()) type(input.text());
    composition_ = input.composition();
    if (input.pressed_or_repeated(Key::backspace)) backspace();
    if (input.pressed_or_repeated(Key::del)) {
        if (mark_ == caret_) mark_ = next_character(text_, caret_);
        type("");
    }
    move_caret(input);
    const Line shown = line({{}, instance().size()});
    input.set_text_area(mapped_bounds(shown.text.caret_at(shown.caret, shown.box),
                                      [this](Vec2 corner) { return instance().to_layer(corner); }),
                        instance().layer());
    if (input.pressed(Key::escape)) editing_ = false;
    if (input.pressed(Key::enter) || input.pressed(Key::keypad_enter)) confirm();
    input.consume_keyboard();
}

void TextField::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("text", text_);
    archive("placeholder", placeholder_);
    archive("max_length", max_length_);
    archive("caret", caret_);
    archive("mark", mark_);
    archive("editing", editing_, false);
    if (!archive.loading()) return;
    const auto is_place = [this](std::size_t byte) {
        return byte <= text_.size() && !find_malformed_utf8(text_.substr(0, byte));
    };
    if (!is_place(caret_) || !is_place(mark_) || !is_place(text_.size()) || max_length_ < 1 ||
        max_length_ > 4096)
        archive.refuse("a text field's text, caret or length is not valid");
}

Instance add_text_field(const WidgetParent& parent, const Phrase& caption, const TextFieldDef& field,
                        const WidgetDef& def) {
    const ApiCall call;
    return add_widget(parent, TextField(caption, field), def);
}

}  // namespace strata
