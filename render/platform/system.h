// Small questions to the operating system.
#pragma once

#include <cstddef>
#include <string>

namespace escapade {

/// The system's words for an errno value.
std::string system_message(int error);

bool errors_go_to_terminal();
bool has_nvidia_driver();

/// Memory aligned for SIMD, in huge pages if it is large. Throws std::bad_alloc.
void* allocate_aligned(std::size_t bytes);
void free_aligned(void* address);

}  // namespace escapade
