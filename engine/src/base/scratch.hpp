#pragma once

#include <bit>
#include <utility>
#include <vector>

namespace strata::detail {

// A short std::vector would take just the memory that is asked for, and so allocate again at each new record.
template <class T> void make_room(std::vector<T>& values, std::size_t count) {
    if (count > values.capacity()) values.reserve(std::bit_ceil(count));
}

template <class T, class... Value>
void resize_with_room(std::vector<T>& values, std::size_t count, const Value&... value) {
    make_room(values, count);
    values.resize(count, value...);
}

// After this, the compiler leaves out the allocation of an `emplace_back`, and the saving of registers for
// it.
template <class T> bool has_room(const std::vector<T>& values) {
    return values.data() + values.size() != values.data() + values.capacity();
}

// An empty vector whose memory outlives it, for the next one of its kind on this thread. Queries nest
// inside each other's callbacks, so they cannot share one buffer; with these they still allocate nothing.
template <class T> class Scratch : public std::vector<T> {
public:
    Scratch() {
        if (spares_gone || spares().empty()) return;
        this->swap(spares().back());
        spares().pop_back();
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        if (spares_gone) return;
        this->clear();
        spares().emplace_back().swap(*this);
    }

    template <class... Value> void resize(std::size_t count, const Value&... value) {
        resize_with_room<T>(*this, count, value...);
    }

private:
    // A thread's variables end before the static ones, among which may be a game's engine.
    static inline thread_local bool spares_gone = false;
    struct Spares : std::vector<std::vector<T>> {
        ~Spares() { spares_gone = true; }
    };

    static Spares& spares() {
        thread_local Spares vectors;
        return vectors;
    }
};

}  // namespace strata::detail
