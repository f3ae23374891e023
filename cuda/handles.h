// Error checking and RAII for the CUDA runtime.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <string>

#include "render/engine/backend.h"

namespace escapade {

/// Throws DeviceError, saying what was being done.
inline void check(cudaError_t error, const char* doing) {
  if (error == cudaSuccess) return;
  cudaGetLastError();
  throw DeviceError(std::string("CUDA could not ") + doing + ": " + cudaGetErrorString(error));
}

template <auto destroy>
struct CudaDeleter {
  template <class Handle>
  void operator()(Handle handle) const {
    // Nothing can be done about a failure here, but it must not be left for a later call to report.
    if (destroy(handle) != cudaSuccess) cudaGetLastError();
  }
};

using Stream = std::unique_ptr<CUstream_st, CudaDeleter<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, CudaDeleter<cudaEventDestroy>>;
using GraphicsResource = std::unique_ptr<cudaGraphicsResource, CudaDeleter<cudaGraphicsUnregisterResource>>;

inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return Stream(stream);
}

inline Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "create an event");
  return Event(event);
}

}  // namespace escapade
