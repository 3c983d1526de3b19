// Running another program.
#pragma once

#include <cstdlib>
#include <string>

namespace strata::test {

inline bool shell_succeeds(std::string command) {
#ifdef _WIN32
    command = '"' + command + '"';  // cmd.exe drops the first quote and the last
#endif
    return std::system(command.c_str()) == 0;
}

}  // namespace strata::test
