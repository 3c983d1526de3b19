#pragma once

#include <exception>

namespace strata::detail {

// Holds back a callback's exception until work that must not be left half done is complete.
class PostponedError {
public:
    template <class Fn> void run(const Fn& fn) {
        try {
            fn();
        } catch (...) {
            if (!first_) first_ = std::current_exception();
        }
    }

    bool has_happened() const { return first_ != nullptr; }
    void rethrow() const {
        if (first_) std::rethrow_exception(first_);
    }

private:
    std::exception_ptr first_;
};

}  // namespace strata::detail
