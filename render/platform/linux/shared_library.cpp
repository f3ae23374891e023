#include "render/platform/shared_library.h"

#include <dlfcn.h>

namespace escapade {

std::optional<SharedLibrary> SharedLibrary::of_cuda_driver() {
  void* const handle = dlopen("libcuda.so.1", RTLD_NOW);
  return handle == nullptr ? std::nullopt : std::optional(SharedLibrary(handle));
}

void* SharedLibrary::find(const char* name) const { return dlsym(handle_, name); }

}  // namespace escapade
