// Running another program.
#pragma once

#include <cstdlib>
#include <string>

namespace strata::test {

inline bool shell_succeeds(const std::string& command) {
#ifdef _WIN32
    return std::system(('"' + command + '"').c_str()) == 0;  // cmd.exe drops the first quote and the last
#else
    return std::system(command.c_str()) == 0;
#endif
}

}  // namespace strata::test
