#include "render/cpu/errand.h"
#include "render/cpu/loops.h"
#include "render/math/walk/built_in_walkers.h"

namespace escapade {

void walk_tiles_plainly(const WalkJob& job, const Pass& pass, TileQueue& queue) {
  with_walker_type(job.key,
                   [&]<class Walker>(std::type_identity<Walker>) { walk_each(job.as<Walker>(), pass, queue); });
}

}  // namespace escapade
