/// @file
/// Telling the engine which of a game's own data belongs in snapshots and state hashes.
///
/// A name is how a save finds the type again, so it must not change between versions of a game. Each function
/// throws `invalid_argument` for a name that is empty, is another type's or starts with "strata." as the
/// engine's own do, and for a type that has another name. Registering again replaces the fields.
#pragma once

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/layout.hpp>

#include <filesystem>
#include <functional>
#include <initializer_list>

namespace strata {

/// One member of a struct, with the name that it is saved under: `{"points", &Health::points}`.
template <class T> class SavedField {
public:
    /// The member may be of a base class.
    template <class Value, class Base>
    SavedField(std::string name, Value Base::* member)
        : serialize_([name = std::move(name), member](Archive& archive, T& whole) {
              archive(name, whole.*member);
          }) {}

    /// Hands that member of a struct to an archive.
    void operator()(Archive& archive, T& whole) const { serialize_(archive, whole); }

private:
    std::function<void(Archive&, T&)> serialize_;
};

namespace detail {

template <class T> using FieldLister = std::function<void(Archive&, T&)>;

template <class T> FieldLister<T> lister_of(std::initializer_list<SavedField<T>> fields) {
    return [all = std::vector(fields)](Archive& archive, T& whole) {
        for (const SavedField<T>& field : all) field(archive, whole);
    };
}
template <class T> FieldLister<T> lister_of() {
    return [](Archive& archive, T& whole) { archive.include(whole); };
}

struct ComponentSaver {
    const ComponentType* type = nullptr;
    std::function<void(Archive&, void* value)> save;   ///< Empty if it is left out.
    std::function<void(Archive&, void* memory)> load;  ///< Constructs it there.
};

struct StateSaver {
    std::uint32_t type = 0;
    /// Is given null for the values of a new one, if those can be had without making one for good.
    std::function<void(Archive&, void* value)> list;
    void* (*in_layout)(const Layout& layout) =
        nullptr;                                   ///< Makes it if need be. Null if no layout can have one.
    void* (*in_engine)(Engine& engine) = nullptr;  ///< The same.
    bool has_blank = false;                        ///< Whether `list` can do without a value.
};

struct UnsavedType {
    std::uint32_t type = 0;
};

/// Before a save's layouts are made, it reads where some of their assets came from, and loads those if asked
/// to.
struct AssetSource {
    std::uint32_t type = 0;  ///< Of what it reads, which may be a state of layouts too.
    std::function<void(Archive&, bool is_needed)> load;
    /// Defines a type that a save names, if it is one of the loader's own. It may be null.
    void (*define_type)(Engine& engine, std::string_view name) = nullptr;
};

void add_saved(Engine& engine, std::string_view name, ComponentSaver component);
void add_saved(Engine& engine, std::string_view name, StateSaver state);
void add_saved(Engine& engine, std::string_view name, UnsavedType unsaved);
void add_saved(Engine& engine, std::string_view name, AssetSource source);
// Lets `fn()` register under the engine's own names.
void register_builtin(Engine& engine, FunctionRef<void()> fn);

template <class T>
void add_saved_component(Engine& engine, std::string_view name, const FieldLister<T>& list) {
    const auto save = [list](Archive& archive, void* value) {
        if (!archive.hashing() && !archive.comparing())
            validate_component(*static_cast<T*>(value));  // as loading will
        list(archive, *static_cast<T*>(value));
    };
    const auto load = [list](Archive& archive, void* memory) {
        T value = Archive::blank<T>();
        list(archive, value);
        validate_component(value);
        ::new (memory) T(std::move(value));
    };
    add_saved(engine, name, ComponentSaver{&component_type<T>(), save, load});
}

template <class T> void add_saved_state(Engine& engine, std::string_view name, const FieldLister<T>& list) {
    constexpr bool has_blank = std::is_default_constructible_v<T>;
    StateSaver saver{.type = type_number<T>(), .list = {}, .has_blank = has_blank};
    saver.list = [list](Archive& archive, void* value) {
        if (value != nullptr) {
            list(archive, *static_cast<T*>(value));
        } else if constexpr (has_blank) {
            T unused{};  // so that merely looking at a state changes no hash
            list(archive, unused);
        }
    };
    if constexpr (has_blank || StateBag::is_made_from<T, const Layout>)
        saver.in_layout = [](const Layout& layout) -> void* { return &layout.state<T>(); };
    if constexpr (has_blank || StateBag::is_made_from<T, Engine>)
        saver.in_engine = [](Engine& engine) -> void* { return &engine.state<T>(); };
    add_saved(engine, name, std::move(saver));
}

}  // namespace detail

/// Registers a component with a list of its fields. One that is added later takes its default from an older
/// save.
///
///     register_component<Health>(engine, "Health", {{"points", &Health::points}, {"by", &Health::by}});
template <class T>
void register_component(Engine& engine, std::string_view name, std::initializer_list<SavedField<T>> fields) {
    detail::add_saved_component<T>(engine, name, detail::lister_of(fields));
}
/// The same for one that lists its own fields, as Archive describes, or has none.
template <class T> void register_component(Engine& engine, std::string_view name) {
    detail::add_saved_component<T>(engine, name, detail::lister_of<T>());
}
/// Leaves a component or a state out on purpose, such as a cache or a closure. A loaded instance has such a
/// component only if its type starts with one. A loaded layout makes such a state afresh, and an engine keeps
/// its own.
template <class T> void register_unsaved(Engine& engine, std::string_view name) {
    if constexpr (std::is_class_v<T> && std::is_move_constructible_v<T>)
        detail::add_saved(engine, name, detail::ComponentSaver{&detail::component_type<T>(), {}, {}});
    detail::add_saved(engine, name, detail::UnsavedType{detail::type_number<T>()});
}

/// Registers what Layout::state or Engine::state keeps, such as a score or an inventory. Saving throws for a
/// state that is neither registered nor declared unsaved.
template <class T>
void register_state(Engine& engine, std::string_view name, std::initializer_list<SavedField<T>> fields) {
    detail::add_saved_state<T>(engine, name, detail::lister_of(fields));
}
/// The same for one that lists its own fields.
template <class T> void register_state(Engine& engine, std::string_view name) {
    detail::add_saved_state<T>(engine, name, detail::lister_of<T>());
}

/// Names the whole picture of an image from `make_image`, for all who share it, as if it came from that path.
/// A save then finds it even after its pixels have changed. Throws `stale_handle` for a null image.
void name_image(Image image, const std::filesystem::path& name);

}  // namespace strata
