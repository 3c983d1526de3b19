#include "sdl/gamepads.hpp"

#include "api/input_access.hpp"
#include "base/check.hpp"
#include "base/log.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace strata::detail {
namespace {

// Strata numbers buttons and axes as SDL does.
constexpr int last_button = static_cast<int>(PadButton::touchpad);
constexpr int last_axis = static_cast<int>(PadAxis::right_trigger);
static_assert(last_button == SDL_CONTROLLER_BUTTON_TOUCHPAD && last_axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

std::string guid_text(SDL_JoystickGUID guid) {
    std::array<char, 33> text{};
    SDL_JoystickGetGUIDString(guid, text.data(), static_cast<int>(text.size()));
    return text.data();
}

// The model, and the serial number where there is one.
std::string identity_of(SDL_GameController* controller) {
    const char* serial = SDL_GameControllerGetSerial(controller);
    return guid_text(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller))) +
           (serial != nullptr ? serial : "");
}

// SDL puts a checksum of the name into a GUID, but clears those bytes before it looks for a mapping.
std::string guid_for_a_mapping(int device) {
    SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(device);
    guid.data[2] = guid.data[3] = 0;
    return guid_text(guid);
}

void log_unmapped(int device) {
    const char* name = SDL_JoystickNameForIndex(device);
    log_warning("the joystick " + in_quotes(name != nullptr ? name : "") + " with the GUID " +
                guid_for_a_mapping(device) +
                " is ignored, because SDL has no gamepad mapping for it; add one with "
                "SDL_GameControllerAddMapping, or in the environment variable SDL_GAMECONTROLLERCONFIG");
}

}  // namespace

Gamepads::Gamepads(Input input, Rumbles& rumbles) : input_(input), rumbles_(rumbles) {
    // Otherwise a Nintendo pad reports its buttons by label rather than by place.
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
    started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (started_) {
        rescan();
    } else {
        log_warning(std::string{"gamepads will not work: "} + SDL_GetError());
    }
}

Gamepads::~Gamepads() {
    for (PadSlot& seat : seats_) {
        if (seat.controller != nullptr) close(seat);
    }
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_JOYDEVICEADDED:
    case SDL_JOYDEVICEREMOVED:
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: rescan(); break;
    case SDL_CONTROLLERDEVICEREMAPPED: catch_up(); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (const PadSlot* seat = find(event.cbutton.which)) {
            feed_button(*seat, event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (const PadSlot* seat = find(event.caxis.which))
            feed_axis(*seat, event.caxis.axis, event.caxis.value);
        break;
    default: break;
    }
}

void Gamepads::update() {
    bool any_mapped = false;
    for (int device = 0; !unmapped_.empty() && device < SDL_NumJoysticks(); ++device) {
        const auto known = unmapped_.find(SDL_JoystickGetDeviceInstanceID(device));
        if (known == unmapped_.end()) continue;
        if (SDL_IsGameController(device) == SDL_TRUE) {
            any_mapped = true;
        } else if (!std::exchange(known->second.logged, true)) {
            log_unmapped(device);  // only now, since a game adds its mappings just after it opens the window
        }
    }
    if (any_mapped) rescan();
}

void Gamepads::catch_up() const {
    queue_of(input_).catch_up_with_pads([this] {
        for (const PadSlot& seat : seats_) {
            if (seat.controller != nullptr) poll(seat);
        }
    });
}

const Gamepads::PadSlot* Gamepads::find(SDL_JoystickID id) const {
    const auto found = std::ranges::find(seats_, id, &PadSlot::id);
    return found != seats_.end() && found->controller != nullptr ? &*found : nullptr;
}

// The index in an event is out of date once another pad has come or gone, so this asks what is there now.
void Gamepads::rescan() {
    for (PadSlot& seat : seats_) {
        if (seat.controller != nullptr && SDL_GameControllerGetAttached(seat.controller) == SDL_FALSE)
            close(seat);
    }
    auto known = std::exchange(unmapped_, {});
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
        const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
        if (SDL_IsGameController(device) == SDL_FALSE) {
            unmapped_[id] = known[id];
        } else if (find(id) == nullptr) {
            open(device);
        }
    }
}

void Gamepads::open(int device) {
    const auto first_free = std::ranges::find(seats_, nullptr, &PadSlot::controller);
    if (first_free == seats_.end()) return;  // it gets the next number that comes free
    SDL_GameController* controller = SDL_GameControllerOpen(device);
    if (controller == nullptr) return log_warning(std::string{"cannot open a gamepad: "} + SDL_GetError());

    std::string identity = identity_of(controller);
    const auto former = std::ranges::find_if(
        seats_, [&](const PadSlot& seat) { return seat.controller == nullptr && seat.identity == identity; });
    PadSlot& seat = former != seats_.end() ? *former : *first_free;
    seat = {controller, SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller)),
            std::move(identity)};
    SDL_GameControllerSetPlayerIndex(controller, number_of(seat));
    input_.connect_pad(number_of(seat));
    rumbles_.connect(number_of(seat), controller);
    poll(seat);
}

void Gamepads::close(PadSlot& seat) {
    rumbles_.connect(number_of(seat), nullptr);
    SDL_GameControllerClose(seat.controller);
    seat.controller = nullptr;
    seat.id = -1;
    input_.disconnect_pad(number_of(seat));
}

void Gamepads::poll(const PadSlot& seat) const {
    for (int button = 0; button <= last_button; ++button) {
        const auto which = static_cast<SDL_GameControllerButton>(button);
        feed_button(seat, button, SDL_GameControllerGetButton(seat.controller, which) != 0);
    }
    for (int axis = 0; axis <= last_axis; ++axis) {
        feed_axis(seat, axis,
                  SDL_GameControllerGetAxis(seat.controller, static_cast<SDL_GameControllerAxis>(axis)));
    }
}

void Gamepads::feed_button(const PadSlot& seat, int button, bool down) const {
    if (button > last_button) return;
    const Control control{static_cast<PadButton>(button), number_of(seat)};
    down ? input_.press(control) : input_.release(control);
}

void Gamepads::feed_axis(const PadSlot& seat, int axis, int value) const {
    if (axis > last_axis) return;
    const double least = axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT ? -1 : 0;
    const double travel = std::max(value / double{SDL_JOYSTICK_AXIS_MAX}, least);
    input_.move_axis(static_cast<PadAxis>(axis), travel, number_of(seat));
}

}  // namespace strata::detail
