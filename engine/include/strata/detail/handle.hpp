/// @file
/// What all handles share. Nothing in `strata::detail` is for games.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace strata::detail {

struct Access;
class ComponentWalk;
class Simulation;
class Stage;

/// Names an object by its owner and a key that the owner never uses twice.
template <class Self, class Owner>
class
// GCC would warn that a reference from a temporary handle dangles, as in `level.tilemap("a").get<Tilemap>()`.
#if __has_cpp_attribute(gnu::no_dangling)
    [[gnu::no_dangling]]
#endif
    Handle {
public:
    friend bool operator==(const Self& a, const Self& b) { return a.key_ == b.key_ && a.owner_ == b.owner_; }
    /// Orders by creation, so a sorted container of handles is the same in every run.
    friend std::strong_ordering operator<=>(const Self& a, const Self& b) {
        return a.key_ != b.key_ ? a.key_ <=> b.key_ : std::compare_three_way{}(a.owner_, b.owner_);
    }

protected:
    Handle() = default;

private:
    friend Self;
    friend struct Access;
    friend class ComponentWalk;
    friend struct HandleHash;

    Owner* owner_ = nullptr;
    std::uint64_t key_ = 0;
};

struct HandleHash {
    template <class Self, class Owner>
    std::size_t operator()(const Handle<Self, Owner>& handle) const noexcept {
        return std::hash<std::uint64_t>{}(handle.key_);
    }
};

}  // namespace strata::detail
