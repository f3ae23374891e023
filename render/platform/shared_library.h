// A library that is loaded while the program runs, so that the program starts without it too.
#pragma once

#include <optional>

namespace escapade {

/// It stays loaded until the program ends: drivers take badly to being unloaded.
class SharedLibrary {
 public:
  /// None if the system does not have it.
  static std::optional<SharedLibrary> of_cuda_driver();

  /// Null if there is no such function.
  [[nodiscard]] void* find(const char* name) const;

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}

  void* handle_;
};

}  // namespace escapade
