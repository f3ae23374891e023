// Turns the expression of a XaoS user formula into a typed formula.
#pragma once

#include <string>

namespace escapade {

/// It must be in lower case. Throws InputError.
std::string typed_from_xaos(std::string_view expression);

}  // namespace escapade
