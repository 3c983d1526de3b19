/// @file
/// A borrowed callable.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace strata {

template <class Signature> class FunctionRef;

/// An argument that takes any lambda or function of a signature, without copying it or allocating. It must
/// not outlive the lambda, so it is never stored.
template <class Result, class... Args> class FunctionRef<Result(Args...)> {
public:
    /// Borrows `fn`.
    template <class Fn>
        requires(!std::is_same_v<std::remove_cvref_t<Fn>, FunctionRef> &&
                 std::is_invocable_r_v<Result, Fn&, Args...>)
    FunctionRef(Fn&& fn) : call_(&call<std::remove_reference_t<Fn>>) {  // NOLINT(*-missing-std-forward)
        if constexpr (std::is_function_v<std::remove_reference_t<Fn>>) {
            target_.function = reinterpret_cast<void (*)()>(&fn);
        } else {
            target_.object = static_cast<const void*>(std::addressof(fn));
        }
    }

    /// Calls it.
    Result operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    union Target {
        const void* object;
        void (*function)();
    };

    template <class Fn> static Result call(Target target, Args... args) {
        Fn* fn = nullptr;
        if constexpr (std::is_function_v<Fn>) {
            fn = reinterpret_cast<Fn*>(target.function);
        } else {
            fn = const_cast<Fn*>(
                static_cast<const Fn*>(target.object));  // NOLINT(*-const-cast): as it was given
        }
        return static_cast<Result>((*fn)(std::forward<Args>(args)...));
    }

    Target target_{};
    Result (*call_)(Target, Args...);
};

}  // namespace strata
