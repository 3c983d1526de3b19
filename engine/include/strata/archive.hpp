/// @file
/// Saying once which fields a value has, for saving, loading and hashing alike.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/state_bag.hpp>
#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace strata {

namespace detail {
class Serializer;

/// As `==`, but 0 and -0 differ, since a game can tell them apart.
template <class T> bool identical(const T& a, const T& b) {
    if constexpr (std::is_floating_point_v<T>) {
        return a == b && std::signbit(a) == std::signbit(b);
    } else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, glm::vec2>) {
        return identical(a.x, b.x) && identical(a.y, b.y);
    } else if constexpr (std::is_same_v<T, Rect>) {
        return identical(a.min, b.min) && identical(a.max, b.max);
    } else if constexpr (requires { requires std::is_same_v<T, std::optional<typename T::value_type>>; }) {
        return a && b ? identical(*a, *b) : a.has_value() == b.has_value();
    } else {
        return a == b;
    }
}
}  // namespace detail

/// Takes a value's fields by name, and writes, reads or hashes each. A struct lists its own like this:
///
///     void fields(Archive& archive) { archive("name", name); archive("count", count); }
///
/// A free function `fields(Archive&, T&)` in its namespace does as well. A class may keep that member and
/// its default constructor private, and befriend Archive. Unless `loading`, nothing may be changed.
///
/// A field is a number, bool, enum, string, GLM vector of two, Rect, Color, Shape, Random, such a struct, a
/// handle (Instance, Layout, Layer, Camera, ObjectType, Family, Image, Material, ClipSet, Timer, Tween,
/// Sequence, `const Font*`), or a standard optional, pair, array, vector, deque, list, set, map, variant or
/// `shared_ptr<const T>` of these. The keys of an unordered set or map need `<`, or are GLM vectors.
class Archive {
public:
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive() = default;

    /// Whether values are being read. A field that the save lacks keeps its value.
    bool loading() const { return purpose_ == Purpose::loading; }
    /// Whether they go into a state hash, which should leave out what plays no part in the game.
    bool hashing() const { return purpose_ == Purpose::hashing; }
    /// Whether they tell a stream if play has changed an instance. Leave out what only animates it.
    bool comparing() const { return purpose_ == Purpose::comparing; }
    /// The layout that is being saved or hashed, or the new one that is being filled.
    /// For an engine's state it is the layout in which the game goes on, if there is one.
    Layout layout() const;
    /// The engine whose game is being saved, hashed or loaded.
    Engine& engine() const;
    /// The one `T` of this save, load or hash, for what many fields need, such as a numbering. A hash
    /// gives each component a new one.
    template <class T> T& state() { return states_.get<T>(*this); }

    /// One field. Its name is unique in its struct. Returns false if it is loading and the save lacks it.
    template <class T> bool operator()(std::string_view name, T& value) {
        note_place(value);
        if (!field(name)) return false;
        serialize(value);
        return true;
    }
    /// The same for a field that takes no room while it equals `usual`, and is set to that if it is absent.
    template <class T>
    void operator()(std::string_view name, T& value, const std::type_identity_t<T>& usual) {
        note_place(value);
        if ((loading() || !detail::identical(value, usual)) && !(*this)(name, value)) value = usual;
    }
    /// A field that is a struct, whose fields `fn()` lists.
    void record(std::string_view name, FunctionRef<void()> fn);
    /// A field that is a list of structs, whose fields `fn(index)` lists. When loading, the save gives the
    /// count.
    void records(std::string_view name, std::size_t count, FunctionRef<void(std::size_t)> fn);
    /// Refuses what is being loaded: throws `bad_file` with the place and this reason.
    [[noreturn]] void refuse(std::string_view reason) const;

    /// A value to load into.
    template <class T> static T blank() { return T(); }
    /// Lists a struct's fields as if they were the caller's own.
    template <class T> void include(T& value) {
        note_place(value);
        if constexpr (requires { value.fields(*this); }) {
            value.fields(*this);
        } else if constexpr (lists_fields<T>()) {
            fields(*this, value);
        } else {
            static_assert(std::is_empty_v<T>, "give this type a member `void fields(strata::Archive&)`");
        }
    }

private:
    friend class detail::Serializer;
    enum class Purpose : std::uint8_t { saving, loading, hashing, comparing };
    using Shared = std::shared_ptr<const void>;

    Archive(detail::Serializer& serializer, Purpose purpose) : serializer_(serializer), purpose_(purpose) {}

    template <class T> static constexpr bool lists_fields() {
        return requires(Archive& archive, T& value) { value.fields(archive); } ||
               requires(Archive& archive, T& value) { fields(archive, value); };
    }

    // A field outside its struct can change without a write to that, so a hash must not remember it.
    struct Extent {
        std::uintptr_t start = 0;
        std::size_t size = 0;
    };
    template <class T> static Extent extent_of(T& value) {
        return {reinterpret_cast<std::uintptr_t>(std::addressof(value)), sizeof(T)};
    }
    template <class T> void note_place(T& value) {
        strayed_ = strayed_ || extent_of(value).start - struct_.start >= struct_.size;
    }

    bool digesting() const { return hashing() || comparing(); }
    bool field(std::string_view name);
    bool present(bool has_value);
    template <class Handle> bool present_handle(Handle& value);
    template <class Handle> void serialize_listed(Handle& value);
    void serialize_numbered(Instance& value);
    template <class Part> void serialize_part(Part& value, std::string_view noun);
    std::size_t list(std::size_t count);
    void fixed_list(std::size_t count);
    void nested(FunctionRef<void()> fn);
    void integer(std::int64_t& value, std::int64_t least, std::int64_t most);
    // `value` matters unless loading, and the results when loading.
    Shared shared(Shared value, std::uint32_t type, FunctionRef<Shared()> contents);

    void serialize(bool& value);
    void serialize(double& value);
    void serialize(float& value);
    void serialize(std::string& value);
    void serialize(Rect& value);
    void serialize(Color& value);
    void serialize(Shape& value);
    void serialize(Random& value);
    void serialize(Instance& value);
    void serialize(Layout& value);
    void serialize(Layer& value);
    void serialize(Camera& value);
    void serialize(ObjectType& value);
    void serialize(Family& value);
    void serialize(Image& value);

    template <class A, class B> void both(A& first, B& second) {
        fixed_list(2);
        serialize(first);
        serialize(second);
    }
    template <class T> void serialize(glm::vec<2, T>& value) { both(value.x, value.y); }
    template <class A, class B> void serialize(std::pair<A, B>& value) { both(value.first, value.second); }
    template <class T, std::size_t count> void serialize(std::array<T, count>& value) {
        fixed_list(count);
        for (T& element : value) serialize(element);
    }
    // A list of one, so that an optional null handle differs from none.
    template <class T> void serialize(std::optional<T>& value) {
        if (!present(value.has_value())) return value.reset();
        if (loading()) value.emplace(blank<T>());
        fixed_list(1);
        if (value) serialize(*value);
    }
    template <class... T> void serialize(std::variant<T...>& value) {
        fixed_list(2);
        auto index = static_cast<std::int64_t>(value.index());
        integer(index, 0, sizeof...(T) - 1);
        if (loading()) {
            [&]<std::size_t... at>(std::index_sequence<at...>) {
                ((index == at ? void(value.template emplace<at>(blank<T>())) : void()), ...);
            }(std::index_sequence_for<T...>());
        }
        std::visit([this](auto& held) { this->serialize(held); }, value);
    }
    // What several share is stored once, and is shared again after loading. Unless it is a struct it goes in
    // a list of one, since it may itself be null or shared.
    template <class T> void serialize(std::shared_ptr<const T>& value) {
        if (!present(value != nullptr)) return value.reset();
        const Shared loaded = shared(value, detail::type_number<std::shared_ptr<const T>>(), [&]() -> Shared {
            const auto made = loading() ? std::make_shared<T>(blank<T>()) : nullptr;
            if constexpr (!lists_fields<T>()) fixed_list(1);
            serialize(made ? *made : const_cast<T&>(*value));
            return made;
        });
        if (loading()) value = std::static_pointer_cast<const T>(loaded);
    }

    template <class T> void serialize(T& value) {
        static_assert(!std::is_const_v<T>, "a const member cannot be loaded, so it cannot be a field");
        if constexpr (std::is_enum_v<T> || std::is_same_v<T, char>) {
            // Whether a plain `char` has a sign depends on the processor.
            using Stored = std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                              std::type_identity<unsigned char>>;
            auto number = static_cast<typename Stored::type>(value);
            serialize(number);
            if (loading()) value = static_cast<T>(number);
        } else if constexpr (std::is_integral_v<T>) {
            using Limits = std::numeric_limits<std::conditional_t<sizeof(T) == 8, std::int64_t, T>>;
            auto wide = static_cast<std::int64_t>(value);  // NOLINT(bugprone-signed-char-misuse): a number
            integer(wide, (Limits::min)(), (Limits::max)());
            if (loading()) value = static_cast<T>(wide);
        } else if constexpr (!lists_fields<T>() && requires { typename T::key_type; }) {
            keyed(value);
        } else if constexpr (!lists_fields<T>() && requires { value.push_back(value.front()); }) {
            sequence(value);
        } else {
            const Extent outer = std::exchange(struct_, extent_of(value));
            nested([&] { include(value); });
            struct_ = outer;
        }
    }

    template <class T> void sequence(T& values) {
        using Element = typename T::value_type;
        std::size_t count = list(values.size());
        if (loading()) {
            for (values.clear(); count > 0; --count) {
                auto element = blank<Element>();
                serialize(element);
                values.push_back(std::move(element));
            }
        } else if constexpr (std::is_same_v<Element, bool>) {
            for (bool element : values) serialize(element);
        } else {
            for (Element& element : values) serialize(element);
        }
    }

    // A set or a map. An unordered one goes in the order of its keys, since its own differs from run to run.
    template <class T> void keyed(T& values) {
        using KeyType = typename T::key_type;
        constexpr bool is_map = requires { typename T::mapped_type; };
        std::size_t count = list(values.size());
        if (loading()) {
            for (values.clear(); count > 0; --count) {
                auto key = blank<KeyType>();
                if constexpr (is_map) {
                    auto mapped = blank<typename T::mapped_type>();
                    both(key, mapped);
                    values.emplace_hint(values.end(), std::move(key), std::move(mapped));
                } else {
                    serialize(key);
                    values.emplace_hint(values.end(), std::move(key));
                }
            }
            return;
        }

        const auto key_of = [](auto* entry) -> KeyType& {
            if constexpr (is_map) {
                return const_cast<KeyType&>(entry->first);
            } else {
                return const_cast<KeyType&>(*entry);
            }
        };
        std::vector<decltype(&*values.begin())> entries;
        entries.reserve(count);
        for (auto& entry : values) entries.push_back(&entry);
        if constexpr (requires { typename T::hasher; }) {
            static_assert(
                !is_map || requires { values.at(key_of(entries[0])); },
                "an unordered_multimap keeps equal keys in no order; use a multimap");
            std::ranges::sort(entries, [&](auto* a, auto* b) { return precedes(key_of(a), key_of(b)); });
        }
        for (auto* entry : entries) {
            if constexpr (is_map) {
                both(key_of(entry), entry->second);
            } else {
                serialize(key_of(entry));
            }
        }
    }

    template <class T> static bool precedes(const T& a, const T& b) { return a < b; }
    template <class T> static bool precedes(const glm::vec<2, T>& a, const glm::vec<2, T>& b) {
        return std::pair(a.x, a.y) < std::pair(b.x, b.y);
    }

    detail::Serializer& serializer_;
    Purpose purpose_;
    detail::StateBag states_;
    Extent struct_;
    bool strayed_ = false;
};

}  // namespace strata
