// A backend's memory and time, which several renderers share.
#include "render/backend/memory_pool.h"
#include "render/backend/right_of_way.h"
#include "tests/support/fixtures.h"
#include "tests/support/spy_backend.h"

namespace escapade::testing {
namespace {

TEST(MemoryPool, ReusesWhatWasLetGoUntilItIsTrimmed) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  SpyBackend spy(*cpu);
  MemoryPool pool(spy);
  for (std::size_t i = 0; i < 50; ++i) {
    const Memory first = pool.borrow(100'000 - i);
    const Memory second = pool.borrow(100'000 - i);
    EXPECT_NE(first.as<void>(), second.as<void>());
    EXPECT_GE(first.bytes(), 100'000 - i);
  }
  EXPECT_LT(spy.allocated_bytes, 220'000);
  pool.trim();
  EXPECT_GE(pool.borrow(100'000).bytes(), 100'000);
  EXPECT_GT(spy.allocated_bytes, 300'000);
}

TEST(RightOfWay, SlowsBackgroundWorkOnlyWhileTheLiveViewIsBusy) {
  RightOfWay way;
  const Seconds slice(0.05);
  way.claim(Seconds(10));
  const RightOfWay::Turn busy = way.turn(Seconds(10.01), slice);
  EXPECT_GT(busy.slice, Seconds{});
  EXPECT_GT(busy.wait, 4 * busy.slice);
  EXPECT_EQ(way.turn(Seconds(11), slice).wait, Seconds{});
  EXPECT_EQ(way.turn(Seconds(11), slice).slice, slice);
}

}  // namespace
}  // namespace escapade::testing
