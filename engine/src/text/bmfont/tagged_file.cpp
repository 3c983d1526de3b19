// BMFont's text and XML kinds, and the XML of FontBuilder, whose tags have capitals.
#include "base/check.hpp"
#include "base/parse_number.hpp"
#include "base/utf8.hpp"
#include "text/bmfont/description.hpp"
#include "text/bmfont/tags.hpp"

#include <algorithm>

namespace strata::detail {

namespace {

class BmTagReader {
public:
    explicit BmTagReader(const std::string& file) : file_(file) {}

    void read(const BmTag& tag) {
        tag_ = &tag;
        is_open_ = tag.is_xml && tag.name != "/font" && tag.name != "/Font" &&
                   (is_open_ || tag.name == "font" || tag.name == "Font");
        if (tag.name == "char") {
            font_.chars[id("id")] = {.corner = {whole("x"), whole("y")},
                                     .size = {whole("width"), whole("height")},
                                     .offset = {number("xoffset"), number("yoffset")},
                                     .advance = number("xadvance"),
                                     .page = whole("page", 0),
                                     .channels = whole("chnl", 15),
                                     .line = tag.line};
        } else if (tag.name == "kerning") {
            font_.kerning[{id("first"), id("second")}] = number("amount");
        } else if (tag.name == "page") {
            font_.pages[within("id", number("id"), 0, max_bmfont_pages - 1)] = text("file");
        } else if (tag.name == "common") {
            read_common();
        } else if (tag.name == "info") {
            if (tag.find("unicode") == "0") font_.charset = code_page_of(tag.find("charset").value_or(""));
        } else if (tag.name == "distanceField") {
            refuse("a font of distance fields cannot be drawn; export it as a plain bitmap");
        } else {
            read_font_builder();
        }
        check_entry_count(font_, file_);
    }

    BmDescription finish() {
        if (is_open_) fail(ErrorCode::bad_file, file_ + ": it is cut short: the <font> is never closed");
        return std::move(font_);
    }

private:
    static constexpr int max_length = 32'767;

    void read_common() {
        font_.line_height = number("lineHeight");
        font_.base = tag_->find("base") ? number("base") : font_.line_height;
        font_.packed = whole("packed", 0) != 0;
        for (std::size_t at = 0; const char* key : {"alphaChnl", "redChnl", "greenChnl", "blueChnl"})
            font_.channels[at++] = static_cast<BmChannel>(within(key, whole(key, 0), 0, 4));
    }

    void read_font_builder() {
        if (tag_->name == "Font") {
            font_.base = font_.line_height = number("height");
            font_.pages[0] = "";
        } else if (tag_->name == "Char") {
            const auto [x, y, width, height] = numbers<4>("rect");
            const auto [right, down] = numbers<2>("offset");
            last_ = character("code");
            font_.chars[last_] = {.corner = {within("rect", x), within("rect", y)},
                                  .size = {within("rect", width), within("rect", height)},
                                  .offset = {right, down},
                                  .advance = number("width"),
                                  .line = tag_->line};
            // It states no baseline, but a space is only padding around a point on that.
            if (last_ == ' ') font_.base = down + std::floor(height / 2);
        } else if (tag_->name == "Kerning") {
            font_.kerning[{last_, character("id")}] = number("advance");
        }
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        fail(ErrorCode::bad_file, file_ + ": line " + std::to_string(tag_->line) + ": " + cause);
    }

    std::string text(const std::string& key) const {
        std::optional<std::string> value = tag_->find(key);
        if (!value) refuse("the " + std::string(tag_->name) + " has no " + key);
        return std::move(*value);
    }

    double parsed(const std::string& key, std::string_view digits, double limit = max_length) const {
        const std::optional<double> value = parse_number(digits);
        if (!value) refuse(key + " must be a number, but is " + in_quotes(digits.substr(0, 40)));
        if (std::abs(*value) > limit) refuse(key + " is too large");
        return *value;
    }

    double number(const std::string& key) const { return parsed(key, text(key)); }

    template <std::size_t count> std::array<double, count> numbers(const std::string& key) const {
        const std::string all = text(key);
        std::array<double, count> values{};
        std::size_t at = 0;
        for (double& value : values) {
            const std::size_t end = std::min(all.find(' ', at), all.size());
            value = parsed(key, std::string_view(all).substr(at, end - at));
            at = std::min(end + 1, all.size());
        }
        return values;
    }

    int within(const std::string& key, double value, int least = 0, int most = max_length) const {
        if (value < least || value > most)
            refuse(key + " must be from " + std::to_string(least) + " to " + std::to_string(most));
        return static_cast<int>(std::lround(value));
    }

    int whole(const std::string& key, std::optional<int> usual = {}) const {
        return usual && tag_->find(key).value_or("").empty() ? *usual : within(key, number(key));
    }

    // -1 is also written as 4294967295.
    char32_t id(const std::string& key) const {
        return static_cast<char32_t>(static_cast<std::int64_t>(parsed(key, text(key), 0xFFFFFFFF)));
    }

    char32_t character(const std::string& key) const {
        const std::string value = text(key);
        std::string_view rest = value;
        const std::optional<char32_t> code = rest.empty() ? std::nullopt : take_code_point(rest);
        if (!code || !rest.empty()) refuse(key + " must be one character, in UTF-8");
        return *code;
    }

    const std::string& file_;
    const BmTag* tag_ = nullptr;
    BmDescription font_;
    char32_t last_ = 0;
    bool is_open_ = false;
};

}  // namespace

BmDescription read_tagged_bmfont(std::string_view text, const std::string& file) {
    BmTagReader reader(file);
    each_bmfont_tag(text, [&](const BmTag& tag) { reader.read(tag); });
    return reader.finish();
}

}  // namespace strata::detail
