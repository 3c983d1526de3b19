#include "formats/tiled/node.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "formats/source_file.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace strata::detail::tiled {

namespace {

// The file is read again, since parsing has written into its text.
[[noreturn]] void fail_at(const std::filesystem::path& file, std::ptrdiff_t offset, std::string_view cause,
                          ErrorCode code) {
    const std::string place = line_and_column(read_source_file(file), static_cast<std::size_t>(offset));
    fail(code, path_text(file) + ": " + place + ": " + std::string(cause));
}

struct DepthCheck : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
        latest = node;
        return std::cmp_less(depth(), max_source_nesting);
    }
    pugi::xml_node latest;
};

}  // namespace

bool Node::has(const char* name) const {
    return is_xml() ? !pugi::xml_node(xml_).attribute(name).empty() : static_cast<bool>(json_.find(name));
}

std::string Node::text(const char* name, std::string_view fallback) const {
    if (!has(name)) return std::string(fallback);
    return is_xml() ? pugi::xml_node(xml_).attribute(name).value() : json_.at(name).string();
}

double Node::number(const char* name, double fallback) const {
    if (!has(name)) return fallback;
    if (!is_xml()) return json_.at(name).number();
    const std::optional<double> value = parse_number(text(name));
    if (!value) fail(in_quotes(name) + " must be a number, but is " + in_quotes(text(name)));
    return *value;
}

Vec2 Node::pair(const char* x, const char* y, Vec2 fallback) const {
    return {number(x, fallback.x), number(y, fallback.y)};
}

int Node::integer(const char* name, int fallback) const {
    const double value = number(name, fallback);
    if (value != std::floor(value)) fail(in_quotes(name) + " must be a whole number");
    if (std::abs(value) > 1e9)
        fail(in_quotes(name) + " must be within a billion of zero", ErrorCode::limit_exceeded);
    return static_cast<int>(value);
}

int Node::at_least(int least, const char* name) const {
    const int value = integer(name);
    if (value < least) fail(in_quotes(name) + " must be at least " + std::to_string(least));
    return value;
}

std::uint32_t Node::gid() const {
    // Some old writers kept the flip bits in a signed number.
    const double value = number("gid");
    if (value != std::floor(value) || value < INT32_MIN || value > UINT32_MAX)
        fail("\"gid\" is no tile's number");
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

bool Node::flag(const char* name, bool fallback) const {
    if (!has(name)) return fallback;
    if (!is_xml()) return json_.at(name).is_number() ? number(name) != 0 : json_.at(name).boolean();
    return choice(name, {"0", "1", "false", "true"}) % 2 == 1;
}

std::optional<Color> Node::color(const char* name) const {
    const std::string written = text(name);
    const std::optional<Color> color = parse_hex_color(written);
    if (!color && !written.empty()) fail(in_quotes(name) + " must be a colour, but is " + in_quotes(written));
    return color;
}

std::filesystem::path Node::path(const char* name) const {
    const std::string written = text(name);
    return written.empty() ? std::filesystem::path() : resolve_path(*file_, written);
}

int Node::choice(const char* name, std::initializer_list<std::string_view> names) const {
    const std::string written = text(name, *names.begin());
    const auto* found = std::ranges::find(names, written);
    if (found == names.end()) fail(in_quotes(name) + " has the unknown value " + in_quotes(written));
    return static_cast<int>(found - names.begin());
}

Node Node::child(const char* name) const {
    if (!*this) return *this;
    return is_xml() ? Node(*file_, pugi::xml_node(xml_).child(name).internal_object())
                    : with(json_.find(name));
}

std::vector<Node> Node::list(const char* json_key, std::string_view xml_name) const {
    std::vector<Node> nodes;
    for (const Json item : json_.find(json_key).items()) nodes.push_back(with(item));
    for (const pugi::xml_node element : pugi::xml_node(xml_).children()) {
        if (element.type() == pugi::node_element && (xml_name.empty() || xml_name == element.name())) {
            nodes.emplace_back(*file_, element.internal_object());
        }
    }
    return nodes;
}

std::string Node::written() const {
    if (!is_xml()) return json_.written();
    std::ostringstream text;
    pugi::xml_node(xml_).print(text, "", pugi::format_raw);
    return text.str();
}

std::string_view Node::tag() const {
    return pugi::xml_node(xml_).name();
}

std::string_view Node::content() const {
    return pugi::xml_node(xml_).child_value();
}

void Node::fail(std::string_view cause, ErrorCode code) const {
    if (!is_xml()) json_.fail(cause, code);
    fail_at(*file_, pugi::xml_node(xml_).offset_debug() - 1, cause, code);
}

Document::Document(std::filesystem::path path, std::string_view kind) : path_(std::move(path)) {
    const std::string extension = lower_extension(path_);
    if (extension == ".json" || extension.ends_with('j')) {
        json_.emplace(path_);
    } else {
        text_ = read_source_file(path_);
        const auto starts_value = [](char letter) { return letter == '<' || letter == '='; };
        if (text_.size() > max_source_values &&
            std::cmp_greater(std::ranges::count_if(text_, starts_value), max_source_values)) {
            detail::fail(ErrorCode::limit_exceeded, path_text(path_) + ": the file has more than " +
                                                        std::to_string(max_source_values) +
                                                        " tags and attributes");
        }
        xml_ = std::make_unique<pugi::xml_document>();
        const pugi::xml_parse_result result = xml_->load_buffer_inplace(text_.data(), text_.size());
        if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (const FileKind found = result ? FileKind() : file_kind(path_);
            found.is_other_than(FileSyntax::xml))
            fail(ErrorCode::bad_file, path_text(path_) + ": expected XML" + found.remark());
        if (!result) fail_at(path_, result.offset, result.description(), ErrorCode::bad_file);
        if (DepthCheck check; !xml_->traverse(check)) {
            fail_at(path_, check.latest.offset_debug(),
                    "elements are nested more than " + std::to_string(max_source_nesting) + " deep",
                    ErrorCode::limit_exceeded);
        }
    }
    if ((xml_ ? std::string(root().tag()) : root().text("type", kind)) != kind) {
        root().fail("this is not a Tiled " + std::string(kind) + file_kind(path_).remark());
    }
}

Document::~Document() = default;

Node Document::root() const {
    return json_ ? Node(path_, json_->root()) : Node(path_, xml_->document_element().internal_object());
}

}  // namespace strata::detail::tiled
