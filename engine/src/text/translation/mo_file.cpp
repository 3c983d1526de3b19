// gettext's binary format: two tables of lengths and offsets, for the source texts and their translations.
#include "base/check.hpp"
#include "text/translation/catalog.hpp"

namespace strata::detail {

namespace {

constexpr std::string_view mo_little_endian = "\xDE\x12\x04\x95", mo_big_endian = "\x95\x04\x12\xDE";

class MoReader {
public:
    MoReader(std::string_view bytes, const std::string& file) : bytes_(bytes), file_(file) {}

    std::uint64_t word(std::uint64_t offset) const {
        const std::string_view four = part(offset, 4);
        const bool is_big = bytes_.starts_with(mo_big_endian);
        std::uint64_t value = 0;
        for (std::size_t at = 0; at < 4; ++at)
            value = value << 8 | static_cast<unsigned char>(four[is_big ? at : 3 - at]);
        return value;
    }

    std::string_view string(std::uint64_t table, std::uint64_t index) {
        const std::string_view text = part(word(table + index * 8 + 4), word(table + index * 8));
        // Strings may overlap, so a small file could otherwise fill any memory.
        total_ += text.size();
        if (total_ > max_catalog_bytes)
            fail(ErrorCode::limit_exceeded, file_ + ": it has over 64 MiB of text");
        return text;
    }

private:
    std::string_view part(std::uint64_t offset, std::uint64_t size) const {
        if (offset + size > bytes_.size())
            fail(ErrorCode::bad_file, file_ + ": it is cut short or damaged: it refers to byte " +
                                          std::to_string(offset + size) + " of " +
                                          std::to_string(bytes_.size()));
        return bytes_.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
    }

    std::string_view bytes_;
    const std::string& file_;
    std::size_t total_ = 0;
};

}  // namespace

bool is_mo(std::string_view bytes) {
    return bytes.starts_with(mo_little_endian) || bytes.starts_with(mo_big_endian);
}

void read_mo(std::string_view bytes, const std::string& file, FunctionRef<void(Message&)> take) {
    MoReader mo(bytes, file);
    if (const std::uint64_t major = mo.word(4) >> 16; major > 1)
        fail(ErrorCode::bad_file,
             file + ": revision " + std::to_string(major) + " of the format is not known");
    const std::uint64_t count = mo.word(8), sources = mo.word(12), translations = mo.word(16);
    // The sources are sorted, so a header comes first.
    const bool has_header = count > 0 && mo.string(sources, 0).empty();
    const CatalogCharset charset(has_header ? mo.string(translations, 0) : "", file);
    for (std::uint64_t index = 0; index < count; ++index) {
        const std::string source = charset.to_utf8(mo.string(sources, index));
        const std::string forms = charset.to_utf8(mo.string(translations, index));
        Message message{.key = source.substr(0, source.find('\0'))};
        if (message.key.size() < source.size()) message.plural = source.substr(message.key.size() + 1);
        for (std::size_t at = 0; at <= forms.size(); at += message.forms.back().size() + 1) {
            if (message.forms.size() == max_plural_forms)
                fail(ErrorCode::bad_file, file + ": a message has over 100 forms");
            message.forms.emplace_back(forms.c_str() + at);
        }
        take(message);
    }
}

}  // namespace strata::detail
