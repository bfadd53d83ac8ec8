#include "server/model/require.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>

namespace marienbad::model {

void fail_assertion(std::string_view promise, std::source_location where) {
    std::ignore =
        std::fprintf(stderr, "Assertion failed at %s:%u: %s. This is a fault in Marienbad; please report it.\n",
                     where.file_name(), where.line(), std::string(promise).c_str());
    std::abort();
}

}  // namespace marienbad::model
