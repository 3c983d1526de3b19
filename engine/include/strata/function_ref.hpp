/// @file
/// A borrowed callable.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace strata {

template <class Signature> class FunctionRef;

/// An argument that takes any lambda of a signature, without copying it or allocating. It must not outlive
/// the lambda, so it is never stored.
template <class Result, class... Args> class FunctionRef<Result(Args...)> {
public:
    /// Borrows `fn`.
    template <class Fn>
        requires(!std::is_same_v<Fn, FunctionRef> && std::is_invocable_r_v<Result, const Fn&, Args...>)
    FunctionRef(const Fn& fn)
        : target_(std::addressof(fn)), call_([](const void* target, Args... args) -> Result {
              return (*static_cast<const Fn*>(target))(std::forward<Args>(args)...);
          }) {}

    /// Calls it.
    Result operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    const void* target_;
    Result (*call_)(const void*, Args...);
};

}  // namespace strata
