// What the GoogleTest files share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "cuda/gpu.h"
#include "render/cpu/cpu_backend.h"
#include "render/engine/still/still_renderer.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace escapade::testing {

/// With ESCAPADE_REQUIRE_GPU set, a missing GPU fails the tests that need one, and so does a route other than interop.
inline bool is_gpu_required() {
  return std::getenv("ESCAPADE_REQUIRE_GPU") != nullptr;  // NOLINT(concurrency-mt-unsafe): no test sets it.
}

/// Null only where there is no GPU. One that fails to start fails the test.
inline std::unique_ptr<Backend> try_cuda() {
  try {
    return make_cuda_backend();
  } catch (const NoDevice&) {
    if (is_gpu_required()) throw;
    return nullptr;
  }
}

/// The message of the Error that `work` throws; empty if it throws none.
template <class Error = InputError, class Work>
std::string message_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

inline ::testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "expected \"" << part << "\" in \"" << text << '"';
}

inline Image render_image(Backend& backend, const Scene& scene, const StillSpec& spec,
                          const EngineOptions& options = {}) {
  Image image{spec.size, {}};
  StillRenderer(backend, options)
      .render(scene, spec,
              {[&image](std::span<const std::uint8_t> rows) {
                 image.rgb.insert(image.rgb.end(), rows.begin(), rows.end());
               },
               {}});
  return image;
}

/// The parameter is "cpu" or "cuda", and "_float" after it forces the family without double.
class OnEachBackend : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    backend_ = GetParam().starts_with("cpu") ? make_cpu_backend() : try_cuda();
    if (!backend_) GTEST_SKIP() << "there is no GPU";
  }

  Backend& backend() { return *backend_; }
  /// All that one run of the oracle, which is the slow part, can vouch for.
  std::vector<std::pair<Backend*, Family>> arithmetics() {
    std::vector all{std::pair(backend_.get(), Family::with_double), {backend_.get(), Family::float_only}};
    if (GetParam() == "cpu") all.insert(all.begin(), {scalar_.get(), Family::with_double});
    return all;
  }

  static EngineOptions options() { return {GetParam().ends_with("_float") ? Family::float_only : Family::with_double}; }

 private:
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Backend> scalar_ = make_cpu_backend(Priority::normal, CpuLoops::plain);
};

}  // namespace escapade::testing

#define ESCAPADE_ON_EACH_BACKEND(Suite)                                                            \
  INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::Values("cpu", "cpu_float", "cuda", "cuda_float"), \
                           [](const auto& each) { return each.param; })
