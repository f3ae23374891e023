// Chooses and starts a backend, and falls back to the CPU when asked to choose.
#pragma once

#include "render/backend/backend.h"

namespace escapade {

enum class BackendChoice : std::uint8_t { automatic, cuda, cpu };

/// Receives one line for the user.
using Notifier = std::function<void(const std::string&)>;

/// Runs `work` on the chosen backend. With `automatic`, a CUDA backend that cannot start or fails on the way is
/// reported, and the work starts again on the CPU.
void with_backend(BackendChoice choice, const BackendFactory& make_cuda, const Notifier& notify,
                  const std::function<void(Backend&)>& work);

/// For a card that has failed: gives the reason for going on with the CPU. Throws DeviceError if the card was asked for
/// by name.
std::string reason_to_fall_back(BackendChoice choice, const DeviceError& error);

/// A line for each backend, with indented details.
std::string describe_devices();

}  // namespace escapade
