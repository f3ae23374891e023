// A walker is the parameters of a kernel, with the code that iterates one pixel a short run at a time. The backends
// keep `advance` in a tight loop over many pixels, and know nothing else of the mathematics.
#pragma once

#include <concepts>
#include <memory>

#include "render/math/channels/channels.h"
#include "render/math/samples/sample.h"
#include "render/math/walk/kernel_key.h"

namespace escapade {

/// Where a pixel stands after `begin` or `advance`.
enum class Status : std::uint32_t {
  running,   ///< `advance` again.
  stopped,   ///< `conclude`, which may send it back to running.
  interior,  ///< `conclude`.
  idle,      ///< No pixel here.
};

/// It can `advance` a pixel, except that for a typed formula the backend adds that.
/// One with channels can also `study` the cycle of a pixel that has not escaped.
/// A Pixel is all that is needed while it runs, and a State the part of that which is stored while it is paused.
template <class Walker>
concept PixelWalker = std::is_trivially_copyable_v<Walker> &&
                      requires(const Walker walker, typename Walker::Pixel pixel, typename Walker::State state,
                               PixelOffset offset, PlaneValues values) {
                        { Walker::key } -> std::convertible_to<KernelKey>;
                        { walker.limit } -> std::convertible_to<std::int64_t>;
                        { walker.begin(pixel, offset) } -> std::same_as<Status>;
                        // Deals with whatever stopped it. A paused sample short of the limit means that the pixel runs
                        // on.
                        { walker.conclude(pixel, Status::stopped, values) } -> std::same_as<Sample>;
                        { walker.save(pixel) } -> std::same_as<typename Walker::State>;
                        walker.resume(pixel, offset, state, pixel.count);
                      };

struct LoopProgram;

/// A walker of any type, as a plain value. A backend finds the kernel for it by its key.
struct WalkJob {
  KernelKey key{};
  std::int64_t limit = 0;
  std::size_t state_bytes = 0;
  alignas(16) unsigned char parameters[2560]{};  // NOLINT(*-avoid-c-arrays)
  std::shared_ptr<const LoopProgram> loops;      ///< If its key needs loops, or has a power's.

  template <PixelWalker Walker>
  static WalkJob of(const Walker& walker) {
    static_assert(sizeof walker <= sizeof parameters);
    WalkJob job{Walker::key, walker.limit, sizeof(typename Walker::State), {}, {}};
    memcpy(job.parameters, &walker, sizeof walker);
    return job;
  }

  /// It must have that walker's key.
  template <PixelWalker Walker>
  [[nodiscard]] Walker as() const {
    Walker walker{};
    memcpy(static_cast<void*>(&walker), parameters, sizeof walker);
    return walker;
  }
};

}  // namespace escapade
