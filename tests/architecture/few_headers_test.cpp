// A game's file may include no more than it names. This program is one such file, where Layout is incomplete.
#include <strata/instance.hpp>
#include <strata/sine.hpp>

#include <doctest/doctest.h>

namespace strata::test {

template <class T>
concept Complete = requires { sizeof(T); };

TEST_CASE("a behaviour keeps its system in a file that includes only its header and the instance's") {
#ifndef STRATA_LINTING  // the linter is given every header
    static_assert(!Complete<Layout>);
#endif
    CHECK((detail::component_type<Sine>().install == &Sine::install));
}

}  // namespace strata::test
