#include "render/platform/thread_pool.h"

#include <gtest/gtest.h>

#include <atomic>

namespace escapade::testing {
namespace {

/// A pool's end races with its workers' way back to sleep, and a wake-up that is lost there hangs the program.
TEST(Threads, EveryPoolDoesItsWorkAndEnds) {
  constexpr int pools = 500;
  constexpr int threads = 3;
  std::atomic<int> calls = 0;
  for (int i = 0; i < pools; ++i) ThreadPool(threads).run([&calls] { ++calls; });
  EXPECT_EQ(calls, pools * threads);
}

}  // namespace
}  // namespace escapade::testing
