/// @file
/// What all handles share. Nothing in `strata::detail` is for games.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

// For a handle or a function that lends what the engine owns. GCC would warn that a reference such as
// `level.tilemap("ground").get<Tilemap>()` dangles.
#if __has_cpp_attribute(gnu::no_dangling)
#define STRATA_NO_DANGLING [[gnu::no_dangling]]
#else
#define STRATA_NO_DANGLING
#endif

namespace strata::detail {

struct Access;
class ComponentWalk;
struct EffectAccess;
class EngineState;
class LayoutState;
class PairWalk;

/// Names an object by its owner and a key that the owner never uses twice.
template <class Self, class Owner> class Handle {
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
    friend struct EffectAccess;
    friend class PairWalk;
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
