#include "input/input_router.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {
namespace {

Vec2 position_of(const InputSnapshot& snapshot, InputSource source) {
    const auto finger = std::ranges::find(snapshot.touches, source.number, &Touch::id);
    const bool is_listed = source.kind == InputSource::Kind::finger && finger != snapshot.touches.end();
    return is_listed ? finger->position : Vec2{};
}

template <class Ends>
void end_claims(std::vector<InputRouter::Claim>& claims, std::vector<std::vector<std::uint32_t>>& spare_lists,
                const Ends& ends) {
    for (InputRouter::Claim& claim : claims) {
        if (ends(claim)) spare_lists.push_back(std::move(claim.seen_by));
    }
    std::erase_if(claims, ends);
}

}  // namespace

void InputRouter::begin_tick() {
    ++tick_;
    offered_ = seen_ = &fed_;
    copies_used_ = 0;
    visited_.clear();
    held_before_.clear();
    wheel_ = fed_.wheel;
    has_text_ = true;
    has_been_touched_ = has_been_touched_ || !fed_.touches.empty();
    end_claims(claims, spare_lists_,
               [&](const Claim& claim) { return sources.reading(fed_, claim.source).pressed; });
}

void InputRouter::end_tick() {
    end_claims(claims, spare_lists_, [&](const Claim& claim) {
        if (!claim.lasts && claim.tick != tick_) return true;
        const InputSource source = claim.source;
        const double rest = source.is_action() ? 0 : default_dead_zone;  // a stick never quite comes back
        return !sources.reading(*offered_, source).held && sources.travel(*offered_, source) <= rest;
    });
}

void InputRouter::turn_to(std::uint32_t layout, HeldInput* held) {
    visited_.push_back(layout);
    seen_ = offered_;
    unpublished_ = nullptr;
    held_before_.clear();
    if (held != nullptr) held_before_.swap(held->entries);
    for (const Claim& claim : claims) {
        if (std::ranges::count(claim.seen_by, layout) == 0) hide(claim.source, was_held(claim.source));
    }
    hide_wheel_and_text();
    if (held == nullptr) return;
    release_what_has_ended(std::exchange(held->tick, tick_) + 1 != tick_);
    sources.each_active(*seen_, [&](InputSource source) {
        if (sources.reading(*seen_, source).held)
            held->entries.push_back({source, position_of(*seen_, source)});
    });
}

// Touch controls say nothing when their own layout stops ticking.
void InputRouter::release_what_has_ended(bool has_missed_ticks) {
    for (const auto& [source, position] : held_before_) {
        if (!has_missed_ticks && source.kind != InputSource::Kind::on_screen) continue;
        const ButtonReading now = sources.reading(*seen_, source);
        if (!now.held || now.pressed) sources.mark_released(edit(), source, position);
    }
}

void InputRouter::consume(FunctionRef<bool(InputSource)> is_wanted, bool lasts) {
    unpublished_ = nullptr;
    // What is hidden from this layout is taken from those below it all the same.
    sources.each_active(*offered_, [&](InputSource source) {
        if (is_wanted(source)) claim(source, lasts);
    });
}

void InputRouter::claim(InputSource source, bool lasts) {
    const std::uint32_t layout = visited_.empty() ? 0 : visited_.back();
    Claim* found = find_claim(source);
    if (found == nullptr) {
        found = &claims.emplace_back(Claim{.source = source});
        if (!spare_lists_.empty()) {
            found->seen_by = std::move(spare_lists_.back());
            spare_lists_.pop_back();
        }
        found->seen_by = visited_;
    }
    found->lasts |= lasts;
    std::erase_if(found->seen_by,
                  [&](std::uint32_t each) { return std::ranges::count(visited_, each) == 0; });
    if (std::ranges::count(found->seen_by, layout) == 0) return;
    const bool is_again = std::exchange(found->owner, layout) == layout;
    if (std::exchange(found->tick, tick_) != tick_ || !is_again) hide(source, !is_again && was_held(source));
}

void InputRouter::consume_wheel(MouseButton button) {
    if (button < MouseButton::wheel_left) return;
    double& notches = button <= MouseButton::wheel_right ? wheel_.x : wheel_.y;
    if ((notches > 0) == (button == MouseButton::wheel_right || button == MouseButton::wheel_up)) notches = 0;
    unpublished_ = nullptr;
    hide_wheel_and_text();
}

void InputRouter::consume_text() {
    has_text_ = false;
    unpublished_ = nullptr;
    hide_wheel_and_text();
}

void InputRouter::drive(std::string_view action, double value, ButtonReading reading) {
    const InputSource source{InputSource::Kind::on_screen, sources.number_of(action)};
    if (reading.pressed)
        end_claims(claims, spare_lists_, [&](const Claim& each) { return each.source == source; });
    const DrivenAction driven{std::string(action), value, reading.held, reading.pressed, reading.released};
    InputSnapshot& offered = copy_of(*offered_);
    offered.driven.push_back(driven);
    offered_ = &offered;

    const Claim* const claim = find_claim(source);
    if (claim != nullptr && std::ranges::count(claim->seen_by, visited_.back()) == 0) return;
    unpublished_ = nullptr;
    edit().driven.push_back(driven);
}

InputSnapshot& InputRouter::copy_of(const InputSnapshot& snapshot) {
    if (copies_used_ == copies_.size()) copies_.emplace_back();
    return copies_[copies_used_++] = snapshot;
}

InputSnapshot& InputRouter::edit() {
    if (unpublished_ == nullptr) seen_ = unpublished_ = &copy_of(*seen_);
    return *unpublished_;
}

void InputRouter::hide(InputSource source, bool releases) {
    const Vec2 position = position_of(*seen_, source);
    sources.erase(edit(), source);
    if (releases) sources.mark_released(edit(), source, position);
}

void InputRouter::hide_wheel_and_text() {
    if (seen_->wheel != wheel_) edit().wheel = wheel_;
    if (has_text_ || (seen_->text.empty() && seen_->composition.text.empty())) return;
    edit().text.clear();
    edit().composition = {};
}

InputRouter::Claim* InputRouter::find_claim(InputSource source) {
    const auto found = std::ranges::find(claims, source, &Claim::source);
    return found != claims.end() ? &*found : nullptr;
}

bool InputRouter::was_held(InputSource source) const {
    return std::ranges::count(held_before_, source, &HeldInput::Entry::source) > 0;
}

}  // namespace strata::detail
