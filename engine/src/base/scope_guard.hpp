// Work that is done however a scope ends.
#pragma once

#include <type_traits>
#include <utility>

namespace strata::detail {

// Calls a function when the scope ends, unless it has been dismissed. The function must not throw.
template <class Fn> class ScopeGuard {
public:
    explicit ScopeGuard(Fn fn) : fn_(std::move(fn)) {}
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;
    ~ScopeGuard() {
        if (armed_) fn_();
    }

    // For a guard that undoes work, once that work has succeeded.
    void dismiss() { armed_ = false; }

private:
    Fn fn_;
    bool armed_ = true;
};

// Gives a variable its present value back when the scope ends.
template <class T> [[nodiscard]] auto restore_on_exit(T& variable) {
    return ScopeGuard([&variable, before = variable] { variable = before; });
}

// Gives a variable another value until the scope ends.
template <class T> [[nodiscard]] auto set_for_scope(T& variable, std::type_identity_t<T> value) {
    return ScopeGuard([&variable, before = std::exchange(variable, value)] { variable = before; });
}

}  // namespace strata::detail
