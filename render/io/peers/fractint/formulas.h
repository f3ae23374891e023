// The formula of a Fractint entry: one of its built-in types, or a program.
#pragma once

#include "render/io/document.h"
#include "render/io/peers/fractint/items.h"

namespace escapade {

struct EntryFormula {
  Formula formula;
  SetKind set = SetKind::mandelbrot;
  Point c;
  double bailout = 2;
  std::int64_t lag = 0;  ///< What Escapade's counts are ahead of the entry's own.
};

/// Gives it its type's own frame, parameters and bailout, where it has none.
void add_usual_items(Items& items);

/// Without a `program`, it is of the built-in type that it names. Throws InputError.
EntryFormula read_entry_formula(const Items& items, const View& view, const std::optional<std::string>& program);

}  // namespace escapade
