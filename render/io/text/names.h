// The words for enumerations, colours and sizes in files and flags.
#pragma once

#include <span>

#include "render/scene/scene.h"

namespace escapade {

/// In the order of the enumerators.
constexpr std::array<const char*, 2> set_names{"julia", "mandelbrot"};
constexpr std::array<const char*, 6> trap_names{"cross", "point", "ring", "line", "square", "lattice"};
constexpr std::array<const char*, 5> cycle_scale_names{"linear", "root", "log", "cube-root", "fourth-root"};
constexpr std::array<const char*, 3> wave_part_names{"hue", "saturation", "brightness"};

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

/// "true" or "false".
bool parse_switch(std::string_view text, std::string_view what);

/// The word that `text` is most likely a slip for. Empty if none is near.
std::string_view nearest_word(std::string_view text, const std::vector<std::string_view>& known);

/// Letters of `fold_letters`, in any order.
std::uint32_t parse_folds(std::string_view text, std::string_view what);

/// "#rrggbb".
Colour parse_colour(std::string_view text, std::string_view what);
std::string colour_text(Colour colour);

/// Its colour may be "#rrggbbaa", with the opacity last.
Stop parse_stop(std::string_view position, std::string_view colour);
std::string colour_text(const Stop& stop);

/// A number or "auto".
std::optional<std::int64_t> parse_iterations(std::string_view text);

/// "WxH".
Size parse_size(std::string_view text);

}  // namespace escapade
