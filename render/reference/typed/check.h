// Tests a typed reference on some of its view's pixels.
//
// Plain iteration of them all would take many times as long as the reference did. So each is first walked twice as an
// offset, once with a little more noise than rounding makes. Only one whose count that changes is iterated plainly.
#pragma once

#include "render/reference/typed/typed_reference.h"

namespace escapade {

/// Throws Cancelled.
bool passes_check(const TypedReference& reference, std::int64_t limit, const Watcher& watcher);

}  // namespace escapade
