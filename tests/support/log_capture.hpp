// What the engine logs while this lives.
#pragma once

#include <strata/log.hpp>

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>

namespace strata::test {

class LogCapture {
public:
    LogCapture() {
        spdlog::drop(logger_name);
        spdlog::register_logger(std::make_shared<spdlog::logger>(
            logger_name, std::make_shared<spdlog::sinks::ostream_sink_st>(text_)));
    }
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture() { spdlog::drop(logger_name); }

    // How often a text has come up.
    int count(std::string_view part) const {
        const std::string all = text_.str();
        int found = 0;
        for (std::size_t at = all.find(part); at != std::string::npos; at = all.find(part, at + 1)) ++found;
        return found;
    }

private:
    std::ostringstream text_;
};

}  // namespace strata::test
