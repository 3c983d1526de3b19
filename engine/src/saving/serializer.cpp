#include "saving/serializer.hpp"

#include "base/log.hpp"
#include "saving/layout_saving.hpp"

namespace strata::detail {

void Serializer::add_layout(LayoutState& layout) {
    indices_.emplace(&layout, layouts.size());
    layouts.push_back({&layout});
}

void Serializer::enter(std::size_t index) {
    here_ = index;
    layout_state = index < layouts.size() ? layouts[index].state : nullptr;
}

std::optional<std::size_t> Serializer::index_of(const LayoutState& layout, std::string_view noun) {
    if (&layout == layout_state) return here_;
    is_volatile = true;
    if (const auto found = indices_.find(&layout); found != indices_.end()) return found->second;
    if (elsewhere != Elsewhere::refused || layout.engine_state.is_gone(layout)) return std::nullopt;
    fail(ErrorCode::invalid_argument,
         "a field refers to " + std::string(noun) + " of another layout, " + in_quotes(layout.name) +
             (layout.saved && !whole_game ? "; save the whole game instead" : ", which is not saved"));
}

void Serializer::each_layout(std::string_view field, FunctionRef<void(std::size_t)> fn) {
    const auto visit = [&](std::size_t index) {
        enter(index);
        fn(index);
    };
    if (!whole_game) return visit(0);
    archive.records(field, layouts.size(), visit);
}

std::uint64_t Serializer::hash_apart(FunctionRef<void()> fields) {
    topics.clear();
    is_volatile = false;
    const Digest outer = std::exchange(*digest, {});
    const std::size_t written = fields_written;
    if (!archive.states_.entries().empty()) archive.states_.clear();
    fields();
    if (!archive.states_.entries().empty()) archive.states_.clear();
    fields_written = written;
    return std::exchange(*digest, outer).value();
}

bool Serializer::strays_from(const void* object, std::size_t size, FunctionRef<void()> fields) {
    const Archive::Extent outer =
        std::exchange(archive.struct_, {reinterpret_cast<std::uintptr_t>(object), size});
    const bool before = std::exchange(archive.strayed_, false);
    fields();
    archive.struct_ = outer;
    return std::exchange(archive.strayed_, before);
}

void Serializer::word(std::string_view& value) const {
    if (reader != nullptr) value = reader->text();
    if (digest != nullptr) digest->add(value);
    if (writer != nullptr) writer->word(value);
}

void Serializer::name(std::string_view field, std::string_view& value) {
    if (!archive.field(field)) archive.refuse("it is missing");
    word(value);
}

void Serializer::member(std::string_view field, Slot& slot) {
    std::int64_t number = archive.loading() ? -1 : number_of(here(), slot);
    archive(field, number);
    if (archive.loading()) slot = slot_of_number(number);
}

InstanceKey Serializer::key_of_number(const SavedLayout& layout, std::int64_t number) const {
    if (number < 0 || std::cmp_greater_equal(number, layout.keys.size()))
        archive.refuse("there is no such instance");
    return layout.keys[static_cast<std::size_t>(number)];
}

std::int64_t Serializer::stale_number(InstanceKey identity) {
    return stale_numbers.try_emplace(identity, -1 - std::ssize(stale_numbers)).first->second;
}

// They all have one owner, so that those which were equal still are.
Instance Serializer::stale_handle(std::int64_t number) {
    LayoutState& owner = *layouts.front().state;
    InstanceKey& key = stale_keys[number];
    if (key == 0) key = owner.world.stale_key();
    return Access::instance(owner, key);
}

void refuse_unregistered(std::string_view kind, std::string_view name) {
    fail(ErrorCode::not_found,
         "the save holds the " + std::string(kind) + " " + in_quotes(name) + ", which is not registered" +
             (is_builtin_name(name) ? "; first set up what it belongs to, as with define_stream" : ""));
}

void report_unregistered(Serializer& serializer, std::string_view kind, std::uint32_t type,
                         const char* signature) {
    const auto report = [&](const std::string& outcome) {
        return "the " + std::string(kind) + " " + type_name(signature) + " is not registered, so " + outcome +
               "; call " + (kind == "component" ? "register_component" : "register_state") +
               " or register_unsaved for it";
    };
    if (!serializer.archive.hashing()) fail(ErrorCode::invalid_argument, report("it cannot be saved"));
    if (serializer.registry().reported.insert(type).second)
        log_warning(report("the state hash leaves it out"));
}

bool keeps_handles(const Archive& archive) {
    return Serializer::of(archive).elsewhere == Elsewhere::verbatim;
}

bool is_parcel(const Archive& archive) {
    return Serializer::of(archive).table != nullptr;
}

bool is_carried(const Archive& archive) {
    return is_parcel(archive) && Serializer::of(archive).table->journey == Journey::carried;
}

bool is_in_save(const Archive& archive, const Layout& layout, std::string_view noun) {
    return Serializer::of(archive).index_of(Access::layout_state(layout), noun).has_value();
}

}  // namespace strata::detail
