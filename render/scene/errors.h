// The kinds of failure that callers tell apart. Each carries a sentence for the user.
#pragma once

#include <stdexcept>
#include <stop_token>

namespace escapade {

/// A flag, field or file that cannot be used. The command line exits with status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A backend cannot start or has failed. Work can go on with another one.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("cancelled") {}
};

inline void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace escapade
