// Unpacks text that zlib or gzip has packed.
#pragma once

#include <string>

namespace escapade {

/// Throws InputError if the data is damaged, or unpacks to more than `most_bytes`.
std::string inflated(std::string_view data, std::size_t most_bytes);

}  // namespace escapade
