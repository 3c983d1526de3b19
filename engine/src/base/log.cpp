#include "base/log.hpp"

#include <strata/log.hpp>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <mutex>

namespace strata::detail {
namespace {

void write(spdlog::level::level_enum level, std::string_view message) {
    // Engines on two threads must not both register the default logger.
    static std::mutex registering;
    std::unique_lock lock(registering);
    std::shared_ptr<spdlog::logger> logger = spdlog::get(logger_name);
    if (!logger) logger = spdlog::stderr_color_mt(logger_name);
    lock.unlock();
    logger->log(level, spdlog::string_view_t(message.data(), message.size()));
    if (level == spdlog::level::err) logger->flush();  // the program may end without destructors
}

}  // namespace

void log_debug(std::string_view message) {
    write(spdlog::level::debug, message);
}

void log_warning(std::string_view message) {
    write(spdlog::level::warn, message);
}

void log_error(std::string_view message) {
    write(spdlog::level::err, message);
}

}  // namespace strata::detail
