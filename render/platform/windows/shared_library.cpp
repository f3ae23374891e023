#include "render/platform/shared_library.h"

#include "render/platform/windows/api.h"

namespace escapade {

std::optional<SharedLibrary> SharedLibrary::of_cuda_driver() {
  // Never a file of that name in a download folder.
  HMODULE handle = LoadLibraryExW(L"nvcuda.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return handle == nullptr ? std::nullopt : std::optional(SharedLibrary(handle));
}

void* SharedLibrary::find(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace escapade
