#include "render/engine/still/motion_blur.h"

namespace escapade {

std::span<const std::uint8_t> MotionBlur::operator()(std::span<const std::uint8_t> sharp, Size size,
                                                     const Exposure& exposure) {
  if (exposure.before == exposure.now && exposure.after == exposure.now) return sharp;
  if (transfer_.bytes() == 0) transfer_ = transfer_on(backend_);
  backend_.fit(sharp_, sharp.size());
  backend_.fit(blurred_, sharp.size());
  if (host_.bytes() < sharp.size()) host_ = backend_.allocate_host(sharp.size());
  const auto towards = [&](const View& other) {
    const PictureMap<double> whole = picture_map({other, size}, {exposure.now, size});
    const PictureMap<double> none;
    const auto part = [share = exposure.shutter / 2](Complex<double> from, Complex<double> to) {
      return from + scaled(to - from, share);
    };
    return PictureMap<double>{part(none.origin, whole.origin), part(none.column, whole.column),
                              part(none.row, whole.row)}
        .in_floats();
  };
  backend_.copy(sharp_.as<void>(), sharp.data(), sharp.size());
  backend_.run(BlurJob{sharp_.as<std::uint8_t>(),
                       transfer_.as<Transfer>(),
                       towards(exposure.before),
                       towards(exposure.after),
                       {blurred_.as<std::uint8_t>(), size.width, 0, BitDepth::eight},
                       size.height});
  backend_.copy(host_.as<void>(), blurred_.as<void>(), sharp.size());
  return {host_.as<std::uint8_t>(), sharp.size()};
}

}  // namespace escapade
