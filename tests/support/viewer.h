// A LiveRenderer, driven as the window drives it.
#pragma once

#include "render/engine/live/live_renderer.h"
#include "tests/support/files.h"
#include "tests/support/oracle.h"
#include "tests/support/spy_backend.h"

namespace escapade::testing {

struct Viewer {
  Viewer(Backend& backend, const EngineOptions& options, std::function<Seconds()> clock = steady_time)
      : spy(backend), renderer(spy, options, std::move(clock)) {}

  Image paint();
  Image settle(const Request& request);
  /// Of the pixels, row by row.
  std::vector<Sample> samples() { return samples_of(spy, renderer.pixels().raster()); }
  Counts counts() { return counts_of(spy, renderer.pixels().raster(), renderer.status().limit); }

  SpyBackend spy;
  LiveRenderer renderer;
};

}  // namespace escapade::testing
