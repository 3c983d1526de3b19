// Using input up, so that what comes later in the tick does not see it.
#include "api/input_access.hpp"
#include "api/tick_hooks.hpp"
#include "input/controls.hpp"

namespace strata {

using namespace detail;

namespace {

void consume_entry(const Input& input, const ActionEntry& entry) {
    if (entry.kind != ActionEntry::Kind::action) {
        consume_entry(input, *entry.first);
        return consume_entry(input, *entry.second);
    }
    for (const Control control : entry.controls) input.consume(control);
    InputRouter& router = router_of(input);
    router.consume([&](InputSource source) {
        return source.is_action() && router.sources.name_of(source) == entry.name;
    });
}

void consume_wheel(InputRouter& router) {
    for (const MouseButton button :
         {MouseButton::wheel_left, MouseButton::wheel_right, MouseButton::wheel_up, MouseButton::wheel_down})
        router.consume_wheel(button);
}

void consume_everything(InputRouter& router, bool lasts) {
    router.consume([](InputSource) { return true; }, lasts);
    consume_wheel(router);
    router.consume_text();
}

}  // namespace

void detail::block_input(const Input& input) {
    consume_everything(router_of(input), false);
}

void Input::consume(Control control) const {
    const ApiCall call;
    checked(control);
    router_of(*this).consume([&](InputSource source) { return source.is(control); });
    if (control.device == Device::mouse)
        router_of(*this).consume_wheel(static_cast<MouseButton>(control.code));
}

void Input::consume(std::string_view action) const {
    const ApiCall call;
    consume_entry(*this, actions_of(*this).get(action));
}

void Input::consume_pointer() const {
    InputRouter& router = router_of(*this);
    router.consume([](InputSource source) { return source.kind == InputSource::Kind::mouse; });
    consume_wheel(router);
}

void Input::consume_touch(std::int64_t id) const {
    router_of(*this).consume(
        [&](InputSource source) { return source == InputSource{InputSource::Kind::finger, id}; });
}

void Input::consume_keyboard() const {
    router_of(*this).consume([](InputSource source) { return source.kind == InputSource::Kind::key; });
    router_of(*this).consume_text();
}

void Input::consume_all() const {
    const ApiCall call;
    consume_everything(router_of(*this), true);
}

}  // namespace strata
