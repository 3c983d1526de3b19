// gettext's text format.
#include "base/check.hpp"
#include "base/utf8.hpp"
#include "text/translation/catalog.hpp"

#include <algorithm>
#include <charconv>

namespace strata::detail {

namespace {

class PoReader {
public:
    PoReader(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

    // The next that is not fuzzy. A header counts even if it is.
    std::optional<Message> next() {
        for (skip_comments(); !rest_.empty(); skip_comments()) {
            const bool is_fuzzy = std::exchange(fuzzy_, false);
            if (take("domain")) {
                strings();
            } else if (Message found = message(); !is_fuzzy || found.key.empty()) {
                return found;
            }
        }
        return std::nullopt;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        fail(ErrorCode::bad_file, file_ + ": line " + std::to_string(line_) + ": " + cause);
    }

    Message message() {
        Message message{.line = line_};
        if (take("msgctxt")) message.key = strings() + '\4';
        message.key += after("msgid");
        if (!take("msgid_plural")) {
            message.forms.push_back(after("msgstr"));
            return message;
        }
        message.plural = strings();
        do {
            const std::string index = std::to_string(message.forms.size());
            if (!take("msgstr") || !take("[") || !take(index) || !take("]"))
                refuse("expected msgstr[" + index + "]");
            if (message.forms.size() == max_plural_forms) refuse("a message has over 100 forms");
            message.forms.push_back(strings());
        } while (rest_.starts_with("msgstr"));
        return message;
    }

    bool take(std::string_view word) {
        if (!rest_.starts_with(word) || rest_.substr(word.size()).starts_with('_')) return false;
        rest_.remove_prefix(word.size());
        skip_blanks();
        return true;
    }

    std::string after(const std::string& keyword) {
        if (take(keyword)) return strings();
        if (rest_.empty()) refuse("expected " + keyword + ", but the file ends");
        if (rest_.starts_with("<<<<<<<")) refuse("a merge conflict has not been resolved");
        refuse("expected " + keyword +
               (line_ == string_line_ ? "; a quote inside a string is written \\\"" : ""));
    }

    bool take_line_break() {
        if (!rest_.starts_with('\n') && !rest_.starts_with('\r')) return false;
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++line_;
        return true;
    }

    void skip_blanks() {
        do {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\f\v\x1A"), rest_.size()));
        } while (take_line_break());
    }

    void skip_comments() {
        for (skip_blanks(); rest_.starts_with('#'); skip_blanks()) {
            const std::string_view comment = rest_.substr(0, rest_.find_first_of("\r\n"));
            rest_.remove_prefix(comment.size());
            if (comment.starts_with("#,") && comment.find("fuzzy") != std::string_view::npos) fuzzy_ = true;
            if (comment.starts_with("#~")) fuzzy_ = false;  // the flag was that obsolete message's
        }
    }

    // One or more, joined.
    std::string strings() {
        if (!rest_.starts_with('"')) refuse("expected a string in straight double quotes");
        std::string text;
        for (; rest_.starts_with('"'); skip_comments()) {
            rest_.remove_prefix(1);
            for (char letter = string_letter(); letter != '"'; letter = string_letter()) {
                if (letter != '\\') {
                    text += letter;
                } else if (!take_line_break()) {
                    text += escaped();
                }
            }
            string_line_ = line_;
        }
        return text;
    }

    char string_letter() {
        if (rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r') refuse("a string has no closing quote");
        const char letter = rest_[0];
        rest_.remove_prefix(1);
        return letter;
    }

    char escaped() {
        constexpr std::string_view written = "ntrabfv\\\"'?", meant = "\n\t\r\a\b\f\v\\\"'?";
        const std::string_view from = rest_;
        const char letter = string_letter();
        if (const std::size_t at = written.find(letter); at != std::string_view::npos) return meant[at];
        const std::string_view digits = letter == 'x' ? from.substr(1, 2) : from.substr(0, 3);
        unsigned char byte = 0;
        const auto [end, problem] =
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, letter == 'x' ? 16 : 8);
        if (problem != std::errc{}) refuse("a string has an unknown escape; a backslash is written \\\\");
        rest_ = from.substr(static_cast<std::size_t>(end - from.data()));
        return static_cast<char>(byte);
    }

    std::string_view rest_;
    const std::string& file_;
    std::size_t line_ = 1, string_line_ = 0;  // the second is where the last string ended
    bool fuzzy_ = false;
};

}  // namespace

void read_po(std::string_view bytes, const std::string& file, FunctionRef<void(Message&)> take) {
    // All is converted first, since in some charsets a character's second byte may be a backslash.
    std::string converted;
    if (const std::string_view unmarked = without_bom(bytes); unmarked.size() < bytes.size()) {
        bytes = unmarked;
    } else if (const std::optional<Message> first = PoReader(bytes, file).next();
               first && first->key.empty()) {
        converted = CatalogCharset(first->forms[0], file).to_utf8(bytes);
        bytes = converted;
    }
    PoReader reader(bytes, file);
    while (std::optional<Message> message = reader.next()) take(*message);
}

}  // namespace strata::detail
