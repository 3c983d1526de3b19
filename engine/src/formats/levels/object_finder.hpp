#pragma once

#include <strata/formats/level.hpp>

namespace strata::detail {

// Answers for a Level whose list of objects may lack some.
class ObjectFinder {
public:
    // The backmost whose name or id has a value; null if there is none.
    virtual Instance find(std::string LevelObject::* field, std::string_view value) = 0;

protected:
    ~ObjectFinder() = default;
};

}  // namespace strata::detail
