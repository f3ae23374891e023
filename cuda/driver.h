// The CUDA driver's functions, loaded while the program runs, with error checking and RAII.
#pragma once

#include <cuda.h>

#include <memory>
#include <string>

#include <array>
#include "cuda/gpu.h"

namespace escapade {

// Many of these names are macros for a name with a version, which is the one to look up.
#define ESCAPADE_CUDA_FUNCTIONS(EACH)               \
  EACH(cuInit)                                      \
  EACH(cuDriverGetVersion)                          \
  EACH(cuGetErrorString)                            \
  EACH(cuDeviceGetCount)                            \
  EACH(cuDeviceGetName)                             \
  EACH(cuDeviceGetAttribute)                        \
  EACH(cuDevicePrimaryCtxRetain)                    \
  EACH(cuCtxSetCurrent)                             \
  EACH(cuModuleLoadData)                            \
  EACH(cuModuleUnload)                              \
  EACH(cuModuleGetFunction)                         \
  EACH(cuLinkCreate)                                \
  EACH(cuLinkAddData)                               \
  EACH(cuLinkComplete)                              \
  EACH(cuLinkDestroy)                               \
  EACH(cuOccupancyMaxActiveBlocksPerMultiprocessor) \
  EACH(cuLaunchKernel)                              \
  EACH(cuMemGetInfo)                                \
  EACH(cuMemAlloc)                                  \
  EACH(cuMemFree)                                   \
  EACH(cuMemAllocHost)                              \
  EACH(cuMemFreeHost)                               \
  EACH(cuMemcpyAsync)                               \
  EACH(cuMemsetD8Async)                             \
  EACH(cuStreamCreate)                              \
  EACH(cuStreamDestroy)                             \
  EACH(cuStreamSynchronize)                         \
  EACH(cuStreamQuery)                               \
  EACH(cuEventCreate)                               \
  EACH(cuEventDestroy)                              \
  EACH(cuEventRecord)                               \
  EACH(cuEventSynchronize)                          \
  EACH(cuEventElapsedTime)                          \
  EACH(cuGraphicsMapResources)                      \
  EACH(cuGraphicsResourceGetMappedPointer)          \
  EACH(cuGraphicsUnmapResources)                    \
  EACH(cuGraphicsUnregisterResource)

struct CudaFunctions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name.
#define ESCAPADE_DECLARE(name) decltype(&::name) name;
  ESCAPADE_CUDA_FUNCTIONS(ESCAPADE_DECLARE)
#undef ESCAPADE_DECLARE
  // The header of these two needs the system's own OpenGL header, which clashes with GLAD.
  CUresult (*cuGraphicsGLRegisterBuffer)(CUgraphicsResource* resource, unsigned buffer, unsigned flags);
  CUresult (*cuGLGetDevices)(unsigned* count, CUdevice* devices, unsigned room, int which);
};

/// Loads the driver at the first call. Throws NoDevice if there is none, and DeviceError if it is too old.
const CudaFunctions& driver();

/// The newest CUDA that the driver supports, as 1000 times the major version plus 10 times the minor. Throws NoDevice.
int driver_cuda_version();
/// Such as "12.8".
std::string cuda_version_text(int version);

[[noreturn]] void fail(CUresult error, std::string_view doing);

/// Throws DeviceError, saying what was being done and, where there is one, the remedy.
inline void check(CUresult error, std::string_view doing) {
  if (error != CUDA_SUCCESS) fail(error, doing);
}

/// For calls that share memory with OpenGL. Throws SharingError, unless the card is full.
void check_sharing(CUresult error, std::string_view doing);

template <auto destroy>
struct CudaDeleter {
  template <class Handle>
  void operator()(Handle handle) const {
    (driver().*destroy)(handle);
  }
};

using Stream = std::unique_ptr<CUstream_st, CudaDeleter<&CudaFunctions::cuStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, CudaDeleter<&CudaFunctions::cuEventDestroy>>;
using Module = std::unique_ptr<CUmod_st, CudaDeleter<&CudaFunctions::cuModuleUnload>>;
using Linker = std::unique_ptr<CUlinkState_st, CudaDeleter<&CudaFunctions::cuLinkDestroy>>;
using GraphicsResource =
    std::unique_ptr<CUgraphicsResource_st, CudaDeleter<&CudaFunctions::cuGraphicsUnregisterResource>>;

// These need a current context.

Stream make_stream();
Event make_event(unsigned flags = CU_EVENT_DEFAULT);
/// From a fatbin, a linker's result, or PTX. Unless a Module takes it, it stays loaded for as long as the context
/// lives.
CUmodule load_module(const void* image, std::string_view doing);
CUfunction find_kernel(CUmodule module, const std::string& name);

struct Extent {
  unsigned x = 1;
  unsigned y = 1;
};

/// For a kernel of one parameter. It does not wait.
void launch(CUfunction kernel, Extent blocks, Extent threads, std::array<const void*, 2> parameters, CUstream stream);

}  // namespace escapade
