#include "base/check.hpp"

#include <strata/ease.hpp>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/easing.hpp>

namespace strata {

double eased(Ease ease, double time) {
    detail::known(ease, Ease::bounce_in_out, "the easing");
    // Several of GLM's curves miss their end points by a rounding error.
    if (detail::finite(time, "the share of the time") <= 0) return 0;
    if (time >= 1) return 1;
    switch (ease) {
    case Ease::linear: break;
    case Ease::quad_in: return glm::quadraticEaseIn(time);
    case Ease::quad_out: return glm::quadraticEaseOut(time);
    case Ease::quad_in_out: return glm::quadraticEaseInOut(time);
    case Ease::cubic_in: return glm::cubicEaseIn(time);
    case Ease::cubic_out: return glm::cubicEaseOut(time);
    case Ease::cubic_in_out: return glm::cubicEaseInOut(time);
    case Ease::quart_in: return glm::quarticEaseIn(time);
    case Ease::quart_out: return glm::quarticEaseOut(time);
    case Ease::quart_in_out: return glm::quarticEaseInOut(time);
    case Ease::quint_in: return glm::quinticEaseIn(time);
    case Ease::quint_out: return glm::quinticEaseOut(time);
    case Ease::quint_in_out: return glm::quinticEaseInOut(time);
    case Ease::sine_in: return glm::sineEaseIn(time);
    case Ease::sine_out: return glm::sineEaseOut(time);
    case Ease::sine_in_out: return glm::sineEaseInOut(time);
    case Ease::circ_in: return glm::circularEaseIn(time);
    case Ease::circ_out: return glm::circularEaseOut(time);
    case Ease::circ_in_out: return glm::circularEaseInOut(time);
    case Ease::expo_in: return glm::exponentialEaseIn(time);
    case Ease::expo_out: return glm::exponentialEaseOut(time);
    case Ease::expo_in_out: return glm::exponentialEaseInOut(time);
    case Ease::elastic_in: return glm::elasticEaseIn(time);
    case Ease::elastic_out: return glm::elasticEaseOut(time);
    case Ease::elastic_in_out: return glm::elasticEaseInOut(time);
    case Ease::back_in: return glm::backEaseIn(time);
    case Ease::back_out: return glm::backEaseOut(time);
    case Ease::back_in_out: return glm::backEaseInOut(time);
    case Ease::bounce_in: return glm::bounceEaseIn(time);
    case Ease::bounce_out: return glm::bounceEaseOut(time);
    // GLM's bounceEaseInOut runs its first half backwards, from 0.5 to 0.
    case Ease::bounce_in_out:
        return time < 0.5 ? glm::bounceEaseIn(2 * time) / 2 : (1 + glm::bounceEaseOut(2 * time - 1)) / 2;
    }
    return time;
}

}  // namespace strata
