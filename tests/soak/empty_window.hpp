#pragma once

#include <strata/app.hpp>

namespace strata::soak {

// While this lives, the engine finds that its window has no area.
class EmptyWindow {
public:
    explicit EmptyWindow(App& app);
    EmptyWindow(const EmptyWindow&) = delete;
    EmptyWindow& operator=(const EmptyWindow&) = delete;
    ~EmptyWindow();

private:
    App& app_;
};

}  // namespace strata::soak
