// Seeded RapidCheck properties inside doctest cases.
#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>
#include <sstream>
#include <string>
#include <utility>

namespace strata::test {

// Runs a property from a fixed seed, so that a failure repeats, and fails the test case with the shrunk
// counterexample. RC_PARAMS="seed=N max_success=N" explores further.
template <class Property> void check_property(const std::string& name, int runs, Property&& property) {
    rc::detail::TestParams params = rc::detail::configuration().testParams;
    if (std::getenv("RC_PARAMS") == nullptr) {
        params.seed = 20'141'205;
        params.maxSuccess = runs;
    }
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestResult result = rc::detail::checkTestable(
        std::forward<Property>(property), rc::detail::TestMetadata{name, name}, params, silent);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), name << ": " << report.str());
}

}  // namespace strata::test
