// The failure that is the input's fault. It carries a sentence for the user.
#pragma once

#include <stdexcept>

namespace escapade {

/// A flag, field or file that cannot be used. The command line exits with status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace escapade
