// Typed formulas that have names.
#pragma once

#include <array>
#include <string_view>

#include "render/math/numbers/complex.h"

namespace escapade {

struct LibraryFormula {
  const char* id;
  const char* title;
  const char* text;
  SetKind best_set;  ///< The plane that it is known by.
  const char* c_re;
  const char* c_im;
};

// clang-format off
inline constexpr std::array library_formulas{
    LibraryFormula{"newton", "Newton", "z - (z^3 - 1)/(3z^2)", SetKind::julia, "0", "0"},
    LibraryFormula{"halley", "Halley", "z - 2z(z^5 - 1)/(6z^5 + 4)", SetKind::julia, "0", "0"},
    LibraryFormula{"nova", "Nova", "z - (z^3 - 1)/(3z^2) + c", SetKind::mandelbrot, "0.083", "-0.382"},
    LibraryFormula{"phoenix", "Phoenix", "z^2 + c - 0.5 zprev", SetKind::julia, "0.56667", "0"},
    LibraryFormula{"magnet-1", "Magnet I", "((z^2 + c - 1)/(2z + c - 2))^2", SetKind::mandelbrot, "1.21", "1.3"},
    LibraryFormula{"magnet-2", "Magnet II", "((z^3 + 3(c - 1)z + (c - 1)(c - 2))/(3z^2 + 3(c - 2)z + (c - 1)(c - 2) + 1))^2", SetKind::mandelbrot, "0.944", "-0.945"},
    LibraryFormula{"lambda", "Lambda", "c z(1 - z)", SetKind::mandelbrot, "0.85", "0.6"},
    LibraryFormula{"sine", "Sine", "c sin(z)", SetKind::julia, "1", "0.3"},
    LibraryFormula{"exponential", "Exponential", "exp(z) + c", SetKind::julia, "1.5", "-1.833"},
    LibraryFormula{"mcmullen", "McMullen", "z^3 + c/z^3", SetKind::julia, "0", "0.125"},
    LibraryFormula{"cubic-pair", "Two critical points", "z^3 + c z + 1", SetKind::mandelbrot, "-0.9", "-0.43"},
    LibraryFormula{"any-power", "Any power", "z^p + c", SetKind::mandelbrot, "0.42", "0.05"},
    LibraryFormula{"mandelbrot-and-ship", "Mandelbrot and ship", "mandelbrot; burning-ship", SetKind::mandelbrot, "-0.579", "-0.658"},
    LibraryFormula{"square-and-cube", "Square and cube", "z^2 + c; z^3 + c", SetKind::mandelbrot, "0.4", "-0.577"},
    LibraryFormula{"mandelbrot-and-tricorn", "Two Mandelbrots and a tricorn", "mandelbrot; mandelbrot; tricorn", SetKind::mandelbrot, "-0.8", "0.2"}};
// clang-format on

/// Null if none has this name.
const LibraryFormula* library_formula(std::string_view name);
/// Null if none has this text, spaces aside.
const LibraryFormula* library_formula_with(std::string_view text);

}  // namespace escapade
