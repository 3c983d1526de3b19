/// @file
/// One value of each C++ type. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/api_call.hpp>
#include <strata/detail/component_type.hpp>

#include <memory>
#include <span>
#include <vector>

namespace strata::detail {

class UndoLog;

/// The base of the engine's own states that no save needs: caches, and what lasts for one tick.
struct TransientState {};

class StateBag {
public:
    struct Entry {
        std::shared_ptr<void> value;
        std::uint32_t type = 0;
        const char* signature = nullptr;  ///< As ComponentType has it. Null for a TransientState.
        std::size_t size = 0;
    };

    /// Values of `maker` that are no type's number.
    static constexpr std::uint32_t by_game = ~std::uint32_t{0}, by_engine = by_game - 1;

    /// Whose states they are. An engine's are shared by all its layouts, so once made they are never undone.
    enum class Holder { engine, layout };

    StateBag() = default;
    /// What a constructor has made is undone if it throws.
    StateBag(UndoLog& undo_log, Holder holder) : undo_log_(&undo_log), holder_(holder) {}

    /// Made on first use, from `owner` if `T` takes it.
    template <class T, class Owner> T& get(Owner& owner) {
        if (void* const known = find(type_number<T>())) return *static_cast<T*>(known);
        constexpr bool is_transient = std::is_base_of_v<TransientState, T>;
        const auto make = [](void* from) -> std::shared_ptr<void> {
            if constexpr (is_made_from<T, Owner>) {
                return std::make_shared<T>(*static_cast<Owner*>(from));
            } else {
                return std::make_shared<T>();
            }
        };
        void* const from = const_cast<std::remove_const_t<Owner>*>(std::addressof(owner));
        return *static_cast<T*>(
            add({{}, type_number<T>(), is_transient ? nullptr : type_signature<T>(), sizeof(T)}, make, from));
    }
    /// From what `make` returns. Throws `invalid_argument` if there is one already.
    template <class T, class Make> T& make_new(Make make, CallSite site = CallSite::current()) {
        check_new(type_number<T>(), site);
        const auto call = [](void* from) -> std::shared_ptr<void> { return (*static_cast<Make*>(from))(); };
        const char* const signature = std::is_base_of_v<TransientState, T> ? nullptr : type_signature<T>();
        return *static_cast<T*>(add({{}, type_number<T>(), signature, sizeof(T)}, call, &make));
    }
    template <class T, class Owner>
    static constexpr bool is_made_from = std::is_constructible_v<T, Owner&> && !std::is_aggregate_v<T>;

    /// Newest first, since a value may use those made before it.
    void clear();
    /// Keeps the values that are undone until `free_undone`, for components that have yet to be freed.
    void keep_undone() { keeps_undone_ = true; }
    void free_undone();

    /// Null if it has not been made.
    void* find(std::uint32_t number) const {
        return number < by_number_.size() ? by_number_[number] : nullptr;
    }
    /// Oldest first.
    std::span<const Entry> entries() const { return entries_; }

    /// The type of the innermost state that is being made, or component that is being installed.
    std::uint32_t maker = by_game;
    /// The type of the innermost state that is being made, even if it is transient.
    std::uint32_t made = by_game;

private:
    void check_new(std::uint32_t type, CallSite site) const;
    void* add(Entry entry, std::shared_ptr<void> (*make)(void*), void* owner);
    void take_back(const void* value);

    std::vector<void*> by_number_;
    std::vector<Entry> entries_;
    UndoLog* undo_log_ = nullptr;
    Holder holder_ = Holder::engine;
    bool keeps_undone_ = false;
    std::vector<std::shared_ptr<void>> undone_;
};

}  // namespace strata::detail
