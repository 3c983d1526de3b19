// Reading a level or a sheet on the other thread, with the same outcome as on the game's.
#pragma once

#include "base/background.hpp"
#include "base/fail.hpp"
#include "formats/file_finder.hpp"
#include "formats/warnings.hpp"

#include <strata/engine.hpp>

#include <optional>

namespace strata::detail {

// A game's `redirect` runs only on the game's thread, so a read that needs it is done again there.
template <class Data> class BackgroundRead {
public:
    // It must hold no asset and nothing of the game's. Its result keeps the warnings.
    using Read = std::function<Data(const FileFinder::Redirect&, Warnings&)>;

    BackgroundRead(Engine& engine, Read read, bool has_redirect)
        : read_(std::move(read)), pending_(engine.state<Background>().start([work = read_, has_redirect] {
              return attempt(work, has_redirect ? FileFinder::Redirect(ask_the_game) : nullptr);
          })) {}

    bool is_ready() const { return pending_.is_ready(); }
    // Waits for it, and throws what it threw. For `logged`, see Warnings::speak_up. Call it once.
    Data take(const FileFinder::Redirect& redirect, std::unordered_set<std::string>* logged = nullptr) {
        Outcome outcome = pending_.take();
        if (!outcome.data && !outcome.code) outcome = attempt(read_, redirect);
        (outcome.data ? outcome.data->warnings : outcome.warnings).speak_up(logged);
        if (!outcome.data) fail(outcome.code.value(), outcome.cause);
        return std::move(*outcome.data);
    }

private:
    struct NeedsGame : std::exception {};
    struct Outcome {
        std::optional<Data> data;
        std::optional<ErrorCode> code;
        std::string cause;
        Warnings warnings;
    };

    [[noreturn]] static std::filesystem::path ask_the_game(const std::filesystem::path& /*missing*/) {
        throw NeedsGame();
    }
    static Outcome attempt(const Read& read, const FileFinder::Redirect& redirect) {
        Outcome outcome;
        outcome.warnings.keep_quiet();
        try {
            outcome.data.emplace(read(redirect, outcome.warnings));
        } catch (const Error& error) {
            outcome.code = error.code();
            outcome.cause = cause_of(error);
        } catch (const NeedsGame&) {
            return {};
        }
        return outcome;
    }

    Read read_;
    Pending<Outcome> pending_;
};

}  // namespace strata::detail
