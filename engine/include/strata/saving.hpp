/// @file
/// Telling the engine which of a game's own data belongs in snapshots and state hashes.
///
/// A name is how a save finds the type again, so it must not change between versions of a game. Each function
/// throws `invalid_argument` for a name that is empty, is another type's or starts with "strata." as the
/// engine's own do, and for a type that has another name. Registering again replaces the fields.
#pragma once

#include <strata/archive.hpp>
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
    std::function<void(Archive&, void* value)> save;  ///< Is given null if the layout has none yet.
    std::function<void(Archive&)> load;
};

void add_saved(Engine& engine, std::string_view name, ComponentSaver component);
void add_saved(Engine& engine, std::string_view name, StateSaver state);
// Lets `fn()` register under the engine's own names.
void register_builtin(Engine& engine, FunctionRef<void()> fn);

template <class T>
void add_saved_component(Engine& engine, std::string_view name, const FieldLister<T>& list) {
    const auto save = [list](Archive& archive, void* value) {
        if (!archive.hashing()) validate_component(*static_cast<T*>(value));  // as loading will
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
    const auto save = [list](Archive& archive, void* value) {
        if (value != nullptr) {
            list(archive, *static_cast<T*>(value));
        } else if constexpr (std::is_default_constructible_v<T>) {
            T unused{};  // so that merely looking at a state changes no hash
            list(archive, unused);
        }
    };
    const auto load = [list](Archive& archive) { list(archive, archive.layout().state<T>()); };
    add_saved(engine, name, StateSaver{type_number<T>(), save, load});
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
/// Leaves a component out on purpose, such as a cache or a closure. A loaded instance has it only if its type
/// starts with one.
template <class T> void register_unsaved(Engine& engine, std::string_view name) {
    detail::add_saved(engine, name, detail::ComponentSaver{&detail::component_type<T>(), {}, {}});
}

/// Registers what Layout::state keeps, such as a score. A state that is not registered is not saved.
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
