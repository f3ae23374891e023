#include "app/explorer/display/feed.h"

namespace escapade {
namespace {

class InteropFeed final : public Feed {
 public:
  InteropFeed(std::unique_ptr<Backend> backend, const EngineOptions& options, GpuAccess gpu)
      : gpu_(std::move(gpu)), backend_(std::move(backend)), renderer_(*backend_, options) {}

  void refresh(const Request& request, ScreenOffset focus, Seconds budget, Picture& picture) override {
    fit_buffer(request.size);
    renderer_.show(request);
    renderer_.look_at(focus);
    renderer_.work(budget);
    if (renderer_.needs_paint() && buffer_) {
      shared_->write([this](ScreenPixel* pixels) { renderer_.paint(pixels); });
      picture.texture.upload(size_.width, size_.height, *buffer_);
      picture.shown = renderer_.shown();
    }
    picture.status = renderer_.status();
  }

  void retry() override { renderer_.retry(); }

 private:
  void fit_buffer(Size size) {
    if (size == size_) return;
    const std::size_t bytes = size.area() * sizeof(ScreenPixel);
    shared_.reset();
    buffer_.emplace(bytes);
    shared_ = gpu_.share(*backend_, buffer_->id(), bytes);
    size_ = size;
  }

  GpuAccess gpu_;
  std::unique_ptr<Backend> backend_;
  LiveRenderer renderer_;
  Size size_;
  std::optional<gl::PixelBuffer> buffer_;
  std::unique_ptr<SharedBuffer> shared_;  ///< After the buffer, so that it is unregistered first.
};

}  // namespace

std::unique_ptr<Feed> make_interop_feed(std::unique_ptr<Backend> backend, const EngineOptions& options,
                                        const GpuAccess& gpu) {
  return std::make_unique<InteropFeed>(std::move(backend), options, gpu);
}

}  // namespace escapade
