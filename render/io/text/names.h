// The words for enumerations, colours and sizes in files and flags.
#pragma once

#include <span>

#include "render/scene/colourings.h"
#include "render/scene/scene.h"

namespace escapade {

/// In the order of the enumerators.
constexpr std::array<const char*, 2> set_names{"julia", "mandelbrot"};
constexpr std::array<const char*, 8> driver_names{"count", "cycle",    "histogram", "stripes",
                                                  "trap",  "distance", "bands",     "two-tone"};
constexpr std::array<const char*, 4> shading_names{"none", "relief", "filaments", "both"};
constexpr std::array<const char*, 3> trap_names{"cross", "point", "ring"};
constexpr std::array<const char*, 5> cycle_scale_names{"linear", "root", "log", "cube-root", "fourth-root"};
constexpr std::array<const char*, 2> interior_names{"flat", "cycle"};

/// Throws InputError listing the valid names.
std::size_t index_of_name(std::span<const char* const> names, std::string_view text, std::string_view what);

template <class Enum>
Enum parse_name(std::span<const char* const> names, std::string_view text, std::string_view what) {
  return static_cast<Enum>(index_of_name(names, text, what));
}

template <class Enum>
const char* name_of(std::span<const char* const> names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}

const Colouring& parse_colouring(std::string_view text, std::string_view what);
/// "true" or "false".
bool parse_switch(std::string_view text, std::string_view what);

/// The word that `text` is most likely a slip for. Empty if none is near.
std::string_view nearest_word(std::string_view text, const std::vector<std::string_view>& known);

/// The folds of a named formula. Spaces and underscores count as hyphens.
std::uint32_t parse_formula_name(std::string_view text, std::string_view what);
/// Letters of `fold_letters`, in any order.
std::uint32_t parse_folds(std::string_view text, std::string_view what);

/// "#rrggbb".
Colour parse_colour(std::string_view text, std::string_view what);
std::string colour_text(Colour colour);

/// A number or "auto".
std::optional<std::int64_t> parse_iterations(std::string_view text);

/// "WxH".
Size parse_size(std::string_view text);

}  // namespace escapade
