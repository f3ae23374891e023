#include "cuda/driver.h"

#include <fmt/format.h>

#include "render/platform/shared_library.h"

namespace escapade {
namespace {

SharedLibrary open_driver() {
  const std::optional<SharedLibrary> library = SharedLibrary::of_cuda_driver();
  if (!library) throw NoDevice("no NVIDIA driver is installed");
  return *library;
}

template <class Function>
void find(const SharedLibrary& library, Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(library.find(name));
  if (function == nullptr) throw DeviceError(fmt::format("the NVIDIA driver lacks {}; update the driver", name));
}

CudaFunctions load_functions() {
  if (const int version = driver_cuda_version(); version / 1000 < CUDA_VERSION / 1000) {
    throw DeviceError(fmt::format(
        "the NVIDIA driver supports CUDA {0}, but this build needs {1}; update the driver{2}, or build with a "
        "toolkit no newer than {0}",
        cuda_version_text(version), CUDA_VERSION / 1000, CUDA_VERSION / 1000 == 13 ? " to 580 or later" : ""));
  }
  const SharedLibrary library = open_driver();
  CudaFunctions functions{};
#define ESCAPADE_QUOTED(name) #name
#define ESCAPADE_FIND(name) find(library, functions.name, ESCAPADE_QUOTED(name));
  ESCAPADE_CUDA_FUNCTIONS(ESCAPADE_FIND)
  find(library, functions.cuGraphicsGLRegisterBuffer, "cuGraphicsGLRegisterBuffer");
  find(library, functions.cuGLGetDevices, "cuGLGetDevices_v2");
  return functions;
}

std::string remedy_for(CUresult error) {
  switch (error) {
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
      return fmt::format(
          "this build has no machine code for the card, and the driver, which is for CUDA {}, cannot compile that of "
          "toolkit {}; update the driver, or build on this machine",
          cuda_version_text(driver_cuda_version()), cuda_version_text(CUDA_VERSION));
    case CUDA_ERROR_NO_BINARY_FOR_GPU: return "this build has no code for the card; build on this machine";
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
      return "the driver has probably been updated since the computer started; restart it";
    case CUDA_ERROR_UNKNOWN: return "this often follows a suspend; restart the computer";
    case CUDA_ERROR_OUT_OF_MEMORY: return "close other programs that use the card, or make the picture smaller";
    case CUDA_ERROR_LAUNCH_TIMEOUT: return "the display's watchdog stopped a kernel; restart Escapade";
    default: return "";
  }
}

std::string describe(CUresult error, std::string_view doing) {
  const char* reason = nullptr;
  driver().cuGetErrorString(error, &reason);
  return fmt::format("CUDA could not {}: {} (error {})", doing, reason == nullptr ? "no reason given" : reason,
                     static_cast<int>(error));
}

}  // namespace

int driver_cuda_version() {
  decltype(&cuDriverGetVersion) ask = nullptr;
  find(open_driver(), ask, "cuDriverGetVersion");
  int version = 0;
  // The toolkit's stand-in for the driver answers with an error.
  if (ask(&version) != CUDA_SUCCESS || version == 0) throw NoDevice("no NVIDIA driver is installed");
  return version;
}

std::string cuda_version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

const CudaFunctions& driver() {
  static const CudaFunctions functions = load_functions();
  return functions;
}

void fail(CUresult error, std::string_view doing) {
  if (error == CUDA_ERROR_NO_DEVICE) throw NoDevice("the NVIDIA driver finds no card");
  const std::string remedy = remedy_for(error);
  const std::string message = describe(error, doing) + (remedy.empty() ? "" : "; " + remedy);
  if (error == CUDA_ERROR_OUT_OF_MEMORY) throw DeviceFull(message);
  throw DeviceError(message);
}

void check_sharing(CUresult error, std::string_view doing) {
  if (error == CUDA_ERROR_OUT_OF_MEMORY) fail(error, doing);
  // The usual cause is a window on another GPU, for which the usual remedies are wrong.
  if (error != CUDA_SUCCESS) throw SharingError(describe(error, doing));
}

Stream make_stream() {
  CUstream stream = nullptr;
  check(driver().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), "create a stream");
  return Stream(stream);
}

Event make_event(unsigned flags) {
  CUevent event = nullptr;
  check(driver().cuEventCreate(&event, flags), "create an event");
  return Event(event);
}

CUmodule load_module(const void* image, std::string_view doing) {
  CUmodule module = nullptr;
  check(driver().cuModuleLoadData(&module, image), doing);
  return module;
}

CUfunction find_kernel(CUmodule module, const std::string& name) {
  CUfunction kernel = nullptr;
  check(driver().cuModuleGetFunction(&kernel, module, name.c_str()), "load the kernel " + name);
  return kernel;
}

void launch(CUfunction kernel, Extent blocks, Extent threads, std::array<const void*, 2> parameters, CUstream stream) {
  // The driver only reads them.
  check(driver().cuLaunchKernel(kernel, blocks.x, blocks.y, 1, threads.x, threads.y, 1, 0, stream,
                                const_cast<void**>(parameters.data()), nullptr),
        "launch a kernel");
}

}  // namespace escapade
