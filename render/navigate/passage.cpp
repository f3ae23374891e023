#include "render/navigate/passage.h"

namespace escapade {
namespace {

bool can_take(const Scene& scene, const Point& c) try {
  if (!can_follow(scene)) return survives_move(scene, c);
  follow_c(scene, c);
  return true;
} catch (const LostStructure&) {
  return false;
}

bool can_morph(const Scene& from, const Scene& to) {
  return from.set == SetKind::julia && to.set == SetKind::julia && from.formula == to.formula && from.c != to.c &&
         can_take(from, to.c) && can_take(to, from.c);
}

}  // namespace

Passage::Passage(const Scene& from, const Scene& to)
    : from_(from), to_(to), morphs_(can_morph(from, to)), flight_(morphs_ ? follow_c(from, to.c) : from, to) {}

Scene Passage::at(double share) const {
  if (share <= 0) return from_;
  if (share >= 1 || !morphs_) return flight_.at(share);
  const Wide<double> move = to_.c.offset_from(from_.c);
  const Point c = from_.c.moved(move * wide(share), places_for_moves_of(move));
  return Flight(follow_c(from_, c), follow_c(to_, c)).at(share);
}

}  // namespace escapade
