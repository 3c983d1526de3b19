#pragma once

#include <utility>
#include <vector>

namespace strata::detail {

// An empty vector whose memory outlives it, for the next one of its kind on this thread. Queries nest
// inside each other's callbacks, so they cannot share one buffer; with these they still allocate nothing.
template <class T> class Scratch : public std::vector<T> {
public:
    Scratch() {
        if (spares().empty()) return;
        this->swap(spares().back());
        spares().pop_back();
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        this->clear();
        spares().emplace_back().swap(*this);
    }

private:
    static std::vector<std::vector<T>>& spares() {
        thread_local std::vector<std::vector<T>> vectors;
        return vectors;
    }
};

}  // namespace strata::detail
