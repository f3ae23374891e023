// Small questions to the operating system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>

namespace escapade {

/// The system's words for an errno value.
std::string system_message(int error);

/// What went wrong, in words for the user: running out of memory has none of its own.
std::string explain(const std::exception& error);

/// The file of the running program.
std::filesystem::path own_program();
/// The machine's memory, or a container's share of it.
std::size_t physical_memory();

bool errors_go_to_terminal();
/// With or without a driver, as far as the system tells.
bool has_nvidia_card();
/// Such as "580.65.06". Empty where the system does not say.
std::string nvidia_driver_release();

/// Shows a file or a folder in the program that the desktop has for it. Throws std::runtime_error.
void open_in_desktop(const std::filesystem::path& path);

enum class Priority : std::uint8_t {
  normal,
  behind_window,  ///< The live picture: it gives way to the thread that answers the user, and to the display server.
  background,     ///< Exports and the like, which give way to the live picture too.
};

/// For the calling thread. It cannot be raised again.
void take_priority(Priority priority);
/// What a thread that this one starts must take, on a system that does not hand priorities down itself.
Priority inherited_priority();

/// Keeps the computer from going to sleep for as long as it is held, on the thread that asked. Null where the system
/// offers no way.
[[nodiscard]] std::shared_ptr<void> stay_awake();

/// Memory aligned for SIMD, in huge pages if it is large. Throws std::bad_alloc.
void* allocate_aligned(std::size_t bytes);
void free_aligned(void* address);

}  // namespace escapade
