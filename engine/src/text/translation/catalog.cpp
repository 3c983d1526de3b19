#include "text/translation/catalog.hpp"

#include "assets/charset.hpp"
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/utf8.hpp"
#include "text/translation/placeholders.hpp"

#include <algorithm>
#include <set>

namespace strata::detail {

namespace {

// `name` is in lower case. Empty if there is no such line.
std::string_view header_field(std::string_view header, const std::string& name) {
    const std::size_t at = ("\n" + ascii_lower(header)).find("\n" + name + ":");
    if (at == std::string::npos) return {};
    const std::string_view rest = header.substr(at + name.size() + 1);
    return trimmed(rest.substr(0, rest.find('\n')));
}

std::string place_of(const Message& message, const std::string& file) {
    if (message.line > 0) return file + ": line " + std::to_string(message.line);
    return file + ": the message " + in_quotes(message.key.substr(message.key.find('\4') + 1, 60));
}

// A translator who translates a placeholder's name too leaves it with no argument. A source text without any
// may be a mere key, which tells nothing.
void warn_of_strange_placeholder(const Message& message, const std::string& file) {
    std::set<std::string_view> known;
    const auto skip = [](std::string_view) {};
    const auto learn = [&](std::string_view name) { known.insert(name); };
    split_placeholders(message.key, skip, learn);
    if (message.plural) split_placeholders(*message.plural, skip, learn);
    if (known.empty()) return;
    if (message.plural) known.insert("count");
    std::string strange;
    for (const std::string& form : message.forms) {
        split_placeholders(form, skip, [&](std::string_view name) {
            if (!known.contains(name)) strange = name;
        });
    }
    if (!strange.empty())
        log_warning(place_of(message, file) + ": the translation has {" + strange +
                    "}, which the source text lacks");
}

}  // namespace

std::string message_key(std::string_view context, std::string_view text) {
    return std::string(context).append(context.empty() ? "" : "\4").append(text);
}

CatalogCharset::CatalogCharset(std::string_view header, std::string file) : file_(std::move(file)) {
    constexpr std::string_view key = "charset=";
    const std::string type = ascii_lower(header_field(header, "content-type"));
    if (const std::size_t at = type.find(key); at != std::string::npos)
        name_ = type.substr(at + key.size(), type.find_first_of("; \t", at) - at - key.size());
    // A template says CHARSET, and msginit says ASCII until someone translates.
    for (const char* same : {"utf-8", "utf8", "charset", "ascii", "us-ascii", "ansi_x3.4-1968"}) {
        if (name_ == same) name_.clear();
    }
}

std::string CatalogCharset::to_utf8(std::string_view bytes) const {
    if (name_.empty()) return std::string(bytes);
    std::optional<std::string> text = detail::to_utf8(bytes, name_);
    if (!text)
        fail(ErrorCode::bad_file, file_ + ": it cannot be converted from the charset " + in_quotes(name_) +
                                      " that its header names; save it as UTF-8");
    return std::move(*text);
}

Catalog::Catalog(const std::filesystem::path& path) {
    const std::string file = path_text(path),
                      bytes = read_bytes(path, file + ": the file", max_catalog_bytes);
    const bool is_binary = is_mo(bytes);
    // A comment may have the letters of another kind's magic in it.
    if (const FileKind kind = file_kind(path, bytes);
        !is_binary && !bytes.starts_with('#') && !kind.name.empty())
        fail(ErrorCode::bad_file, file + ": expected gettext's .po or .mo" + kind.remark());
    if (!is_binary && lower_extension(path) == ".mo")
        fail(ErrorCode::bad_file, file + ": it does not start as a .mo file does");

    Message header{.forms = {""}};
    std::size_t most_forms = 0, count = 0;
    (is_binary ? read_mo : read_po)(bytes, file, [&](Message& message) {
        if (++count > max_catalog_messages)
            fail(ErrorCode::limit_exceeded, file + ": it has over 1,000,000 messages");
        if (message.key.empty()) {
            header = std::move(message);
        } else if (!std::ranges::all_of(message.forms, &std::string::empty)) {
            if (message.plural) most_forms = std::max(most_forms, message.forms.size());
            add(message, file);
        }
    });
    language_ = header_field(header.forms[0], "language");
    if (most_forms == 0) return;

    std::string_view rule = header_field(header.forms[0], "plural-forms");
    const std::string place = header.line > 0 ? place_of(header, file) : file;
    if (rule.empty() || rule.find("EXPRESSION") != std::string_view::npos) {
        if (most_forms > 2)
            fail(ErrorCode::bad_file, place + ": the header needs Plural-Forms, since a message has " +
                                          std::to_string(most_forms) + " forms");
        rule = most_forms == 1 ? "nplurals=1; plural=0" : "nplurals=2; plural=n != 1";
    }
    rule_ = PluralRule::parse(rule);
    if (!rule_)
        fail(ErrorCode::bad_file,
             place + ": the header's Plural-Forms is malformed, or gives some count no form: " +
                 in_quotes(rule.substr(0, 200)));
}

void Catalog::add(Message& message, const std::string& file) {
    const auto is_malformed = [](const std::string& text) { return find_malformed_utf8(text).has_value(); };
    if (std::ranges::any_of(message.forms, is_malformed))
        fail(ErrorCode::bad_file,
             place_of(message, file) +
                 ": the translation is not UTF-8, and the header names no other charset");
    warn_of_strange_placeholder(message, file);
    const auto [place, is_new] = forms_.try_emplace(message.key, message.forms);
    if (!is_new && place->second != message.forms)
        fail(ErrorCode::bad_file, place_of(message, file) + ": this message already has another translation");
}

const std::string* Catalog::find(const std::string& key, std::optional<std::uint64_t> count) const {
    const auto found = forms_.find(key);
    if (found == forms_.end() || (count && !rule_)) return nullptr;
    const std::uint64_t form = count ? rule_->form_for(*count) : 0;
    if (form >= found->second.size()) return nullptr;
    const std::string& text = found->second[static_cast<std::size_t>(form)];
    return text.empty() ? nullptr : &text;
}

}  // namespace strata::detail
