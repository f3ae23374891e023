// What a finished picture does when its automatic limit has given up on an area that is only passing through a gate.
#pragma once

#include <functional>

#include "render/engine/sampling/survey.h"

namespace escapade {

/// About the count at which a large part of the surveyed picture escapes, if that is past `limit`.
std::optional<std::int64_t> gate_ahead(const Scene& scene, Size size, const Survey& survey, std::int64_t limit,
                                       const std::stop_token& stop);

/// Runs `climb`, which raises the limit through a gate of that length. Throws std::runtime_error, asking for a fixed
/// limit, if that takes more time than `patience` or more memory than there is.
void climb_through(std::int64_t gate, Seconds patience, const Watcher& watcher,
                   const std::function<void(const Watcher&)>& climb);

}  // namespace escapade
