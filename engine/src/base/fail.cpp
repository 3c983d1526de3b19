#include "base/fail.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {
namespace {

class NamedError : public Error {
public:
    NamedError(ErrorCode code, std::string_view call, std::string_view joint, std::string_view cause)
        : Error(code, std::string(call).append(joint).append(cause)),
          cause_at(joint == ": " ? call.size() + joint.size() : 0) {}

    std::size_t cause_at;
};

std::string_view refused_call(CallSite site) {
    const std::string_view own = public_name(site.function_name());
    if (call_under_way.function == nullptr || (!call_under_way.in_engine && !own.empty())) return own;
    return public_name(call_under_way.function);
}

}  // namespace

std::string_view public_name(std::string_view signature) {
    // The private members that do the work of a public template or inline function.
    constexpr std::pair<std::string_view, std::string_view> known_as[] = {
        {"Instance::stored_position", "Instance::position"},
        {"Instance::stored_local_position", "Instance::local_position"},
        {"Instance::add_component", "Instance::add"},
        {"Instance::get_component", "Instance::get"},
        {"Instance::find_component", "Instance::find"},
        {"Instance::remove_component", "Instance::remove"},
        {"Instance::visit_children", "Instance::each_child"},
        {"Instance::visit_overlaps", "Instance::each_overlap"},
        {"Layout::states", "Layout::state"},
        {"Layout::count_components", "Layout::count"},
        {"Layout::on_component", "Layout::on_added or on_removed"},
        {"Layout::visit_each", "Layout::each"},
        {"Layout::visit_moved", "Layout::each_moved"},
        {"Layout::visit_point", "Layout::query_point"},
        {"Layout::visit_rect", "Layout::query_rect"},
        {"Layout::visit_circle", "Layout::query_circle"},
        {"Layout::visit_pairs", "Layout::each_overlap"},
        {"Tilemap::visit_tiles", "Tilemap::each_tile"},
        {"Owner::Owner", "the Owner of a timer or tween"},
        {"detail::ComponentWalk::ComponentWalk", "Layout::each"},
    };
    constexpr std::string_view prefix = "strata::";
    std::string_view name = signature.substr(0, signature.find('('));
    name.remove_prefix(name.find_last_of(" &*") + 1);  // the return type, if there is one
    if (!name.starts_with(prefix)) return {};
    name.remove_prefix(prefix.size());
    name = name.substr(0, name.find('<'));
    for (const auto& [inner, outer] : known_as) {
        if (name == inner) return outer;
    }
    const bool is_private = name.starts_with("detail::") || name.starts_with('{') || name.empty();
    // The engine calls these, on behalf of some other call.
    const bool is_hook =
        name.ends_with("::validate") || name.ends_with("::validate_in") || name.ends_with("::fields");
    return is_private || is_hook || std::ranges::count(name, ':') > 2 ? std::string_view() : name;
}

void fail(ErrorCode code, std::string_view cause, CallSite site) {
    const std::string_view call = refused_call(site);
    throw NamedError(code, call, call.empty() ? "" : ": ", cause);
}

void fail_called_on(std::string_view handle, CallSite site) {
    const std::string_view call = refused_call(site);
    // A method of the handle itself, or a function that was given it.
    const bool is_method = !call.empty() && call == public_name(site.function_name());
    if (is_method) throw NamedError(ErrorCode::stale_handle, call, " was called on ", handle);
    fail(ErrorCode::stale_handle, "cannot use " + std::string(handle), site);
}

std::string cause_of(const Error& error) {
    const auto* named = dynamic_cast<const NamedError*>(&error);
    return error.what() + (named != nullptr ? named->cause_at : 0);
}

}  // namespace strata::detail
