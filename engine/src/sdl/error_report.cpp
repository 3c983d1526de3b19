#include "sdl/error_report.hpp"

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/package.hpp"
#include "base/platform.hpp"
#include "base/utf8.hpp"

#include <strata/error_report.hpp>
#include <strata/folders.hpp>
#include <strata/packaged.hpp>

#include <SDL.h>
#include <spdlog/fmt/fmt.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <mutex>

namespace strata {

using namespace detail;

namespace {

constinit std::atomic<bool> latest_app_is_headless = false;
constinit thread_local const DialogParent* dialog_parent = nullptr;

struct NotedFolder {
    std::mutex mutex;
    std::filesystem::path path;
};

// Never destroyed, since the destructor of a game's global may throw.
NotedFolder& noted_folder() {
    static auto* const folder = new NotedFolder;
    return *folder;
}

const char* reported_name() {
    return is_packaged() ? this_package.name : "Strata";
}

std::filesystem::path error_log_folder() {
    std::unique_lock lock(noted_folder().mutex);
    if (!noted_folder().path.empty()) return noted_folder().path;
    lock.unlock();
    return player_folder("", reported_name());
}

std::string time_stamp() {
    using namespace std::chrono;
    const auto now = floor<seconds>(system_clock::now());
    const year_month_day date{floor<days>(now)};
    const hh_mm_ss time{now - floor<days>(now)};
    return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02} UTC", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, time.hours().count(), time.minutes().count(),
                       time.seconds().count());
}

// Returns what the dialog is to say about it.
std::string add_to_error_log(const std::string& message) {
    try {
        const std::filesystem::path file = error_log_folder() / "error.log";
        std::ofstream out(file, std::ios::app);
        out << fmt::format("{}, {} on {}: {}\n", time_stamp(), reported_name(), SDL_GetPlatform(), message);
        out.close();
        return (out ? "This has been written to\n" : "This could not be written to\n") + path_text(file);
    } catch (const std::exception& error) {
        return std::string("This could not be written to a log: ") + error.what();
    }
}

// SDL would find the display for a dialog even where a test has chosen a driver that shows nothing.
bool can_show_dialog() {
    const char* driver = SDL_GetCurrentVideoDriver();
    if (driver == nullptr) driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    const std::string_view name = driver != nullptr ? driver : "";
    return !latest_app_is_headless && name != "offscreen" && name != "dummy";
}

// X11's dialog grows with its text, and would put its button off the screen.
std::string fitted_to_dialog(std::string_view text) {
    constexpr int most_columns = 80, most_lines = 16;
    std::string fitted;
    for (int line = 0; line < most_lines && !text.empty(); ++line) {
        std::string_view rest = text;
        for (int column = 0; column < most_columns && !rest.empty() && rest[0] != '\n'; ++column)
            take_code_point(rest);
        std::size_t end = text.size() - rest.size();
        const std::size_t space = text.rfind(' ', end);
        if (!rest.empty() && rest[0] != '\n' && space != std::string_view::npos) end = space;
        fitted.append(text.substr(0, end)) += '\n';
        text.remove_prefix(end);
        if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
    }
    return text.empty() ? fitted : fitted + "...\n";
}

std::string describe_uncaught() {
    if (!std::current_exception()) return "The program was stopped by std::terminate.";
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (const std::string& text) {
        return text;
    } catch (const char* text) {
        return text;
    } catch (...) {
        return "An exception of an unknown type was thrown.";
    }
}

// Not `abort`, after which Windows shows a second dialog.
[[noreturn]] void end_with_report() {
    std::set_terminate(std::abort);
    // SDL turns these into events, which nothing will read any more.
    for (const int request : {SIGINT, SIGTERM}) std::signal(request, SIG_DFL);
    report_error(describe_uncaught());
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
}

}  // namespace

void detail::note_player_folder(const std::filesystem::path& folder) {
    const std::scoped_lock lock(noted_folder().mutex);
    noted_folder().path = folder;
}

void detail::note_headless(bool headless) {
    latest_app_is_headless = headless;
}

DialogParent::DialogParent(SDL_Window* window, std::function<void()> interrupt)
    : window_(window), interrupt_(std::move(interrupt)) {
    dialog_parent = this;
}

DialogParent::~DialogParent() {
    if (dialog_parent == this) dialog_parent = nullptr;
}

SDL_Window* DialogParent::make_way() {
    if (dialog_parent == nullptr) return nullptr;
    dialog_parent->interrupt_();
    return dialog_parent->window_;
}

void report_error(std::string_view message) noexcept {
    try {
        std::string text;
        append_valid_utf8(text, message);
        const std::string whereabouts = add_to_error_log(text);
        log_error(text);
        if (!can_show_dialog()) return;
        // A browser's player cannot open the log.
        const std::string shown = in_browser ? text : fitted_to_dialog(text) + '\n' + whereabouts;
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, is_packaged() ? this_package.title : reported_name(),
                                 shown.c_str(), DialogParent::make_way());
    } catch (...) {
        std::fwrite(message.data(), 1, message.size(), stderr);  // this needs no memory
    }
}

void report_uncaught_errors() noexcept {
    std::set_terminate(end_with_report);
}

}  // namespace strata
