#include "render/platform/system.h"

#include <system_error>

namespace escapade {

std::string system_message(int error) { return std::generic_category().message(error); }

std::string explain(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "the computer has run out of memory" : error.what();
}

}  // namespace escapade
