#include "base/check.hpp"
#include "behaviors/movement/character_mover.hpp"

namespace strata {

using namespace detail;

const SlideContact* SlideResult::find(ContactKind kind) const {
    for (std::size_t i = count_; i > 0; --i) {
        if (contacts_[i - 1].kind == kind) return &contacts_[i - 1];
    }
    return nullptr;
}

void detail::add_contact(SlideResult& result, const SlideContact& contact) {
    const auto equal = [&](const SlideContact& other) {
        return other.instance == contact.instance && other.normal == contact.normal &&
               other.kind == contact.kind;
    };
    SlideContact* const first = result.contacts_.data();
    result.count_ = static_cast<std::size_t>(std::remove_if(first, first + result.count_, equal) - first);
    result.count_ = std::min(result.count_ + 1, SlideResult::max_contacts);
    result.contacts_[result.count_ - 1] = contact;
}

SlideResult move_and_slide(Instance body, Vec2 motion, const SlideOptions& options) {
    const ApiCall call;
    const Vec2 start = body.position();
    finite(start + finite(motion, "the motion"), "the moved position");
    if (finite(options.max_slope, "SlideOptions::max_slope") < 0 || options.max_slope > steepest_floor)
        reject("SlideOptions::max_slope", "between 0 and 89", options.max_slope);
    not_negative(options.snap, "SlideOptions::snap");
    const CharacterMover character(body, unit(finite(options.up, "SlideOptions::up")), options.max_slope);

    SlideResult result;
    character.slide(motion, result);
    if (options.snap > 0 && character.up() != Vec2{0, 0}) {
        // A slope that it climbed may have carried it past the crest.
        const double climbed = std::max(0.0, dot(body.position() - start - motion, character.up()));
        if (const auto floor = character.settle(options.snap + climbed)) add_contact(result, *floor);
    }
    if (body.position() != start) character.shed_rounding();
    result.motion = body.position() - start;
    report_contacts(body, result);
    return result;
}

}  // namespace strata
