#include "base/check.hpp"
#include "text/translation/placeholders.hpp"

#include <strata/archive.hpp>
#include <strata/phrase.hpp>

#include <spdlog/fmt/fmt.h>

namespace strata {

using namespace detail;

namespace {

constexpr int max_phrase_depth = 8;  // well within what a save can nest

}

Phrase::Phrase(const char* text) : text_(text != nullptr ? text : "") {}

Phrase::Phrase(std::string text) : text_(std::move(text)) {}

Phrase::Phrase(std::string_view text) : text_(text) {}

Phrase Phrase::with(std::string_view name, Phrase value) const {
    if (!is_placeholder_name(name))
        fail(ErrorCode::invalid_argument,
             "an argument's name must be made of ASCII letters, digits and '_', but is " + in_quotes(name));
    if (value.depth() >= max_phrase_depth)
        fail(ErrorCode::limit_exceeded, "phrases may lie at most 8 deep in each other");
    Phrase copy = *this;
    const auto place = std::ranges::lower_bound(copy.names_, name);
    const auto value_place = copy.values_.begin() + (place - copy.names_.begin());
    if (place != copy.names_.end() && *place == name) {
        *value_place = std::move(value);
    } else {
        copy.values_.insert(value_place, std::move(value));
        copy.names_.emplace(place, name);
    }
    return copy;
}

Phrase Phrase::with(std::string_view name, double value, std::optional<int> decimals) const {
    if (decimals && (*decimals < 0 || *decimals > 17)) reject("the decimals", "from 0 to 17", *decimals);
    std::string digits = fmt::format("{:.{}f}", finite(value, "an argument"), decimals.value_or(6));
    if (!decimals) {
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.')) digits.pop_back();
    }
    if (digits.starts_with('-') && digits.find_first_of("123456789") == std::string::npos) digits.erase(0, 1);
    return with(name, Phrase(std::move(digits)));
}

int Phrase::depth() const {
    int deepest = 0;
    for (const Phrase& value : values_) deepest = std::max(deepest, value.depth());
    return deepest + 1;
}

void Phrase::fields(Archive& archive) {
    if (archive.hashing()) return;
    archive("text", text_, {});
    archive("context", context_, {});
    archive("plural", plural_, {});
    archive("count", count_, {});
    archive("translatable", translatable_, false);
    archive("names", names_, {});
    archive("values", values_, {});
    if (archive.loading() && (names_.size() != values_.size() || !std::ranges::is_sorted(names_)))
        archive.refuse("a phrase's arguments do not match their names");
}

bool Phrase::operator==(const Phrase& other) const = default;

Phrase tr(std::string_view text, std::string_view context) {
    Phrase phrase(text);
    phrase.context_ = context;
    phrase.translatable_ = true;
    return phrase;
}

Phrase tr_n(std::string_view one, std::string_view many, std::int64_t count, std::string_view context) {
    Phrase phrase = tr(one, context).with("count", count);
    phrase.plural_ = many;
    phrase.count_ = count;
    return phrase;
}

}  // namespace strata
