// What the program accepts. Past a limit it refuses at once and names it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace escapade::limits {

constexpr const char* least_zoom = "1e-3";
constexpr const char* most_zoom = "1e1000000";
constexpr double most_zoom_digits = 1'000'000;
constexpr std::int64_t iterations = 1'000'000'000'000;
constexpr int side = 65536;
constexpr int samples = 1024;
constexpr std::size_t text_bytes = std::size_t{16} << 20;
/// Of the image in a look.
constexpr std::size_t image_bytes = std::size_t{2} << 20;
constexpr int image_side = 4096;
/// Under 2, points of the Mandelbrot set would escape. Over 1e9, |z|^2 at escape would overflow a float.
constexpr double least_bailout = 2;
constexpr double most_bailout = 1e9;
/// Of a typed formula.
constexpr std::size_t formula_bytes = std::size_t{64} << 10;
constexpr int formula_nesting = 200;
constexpr int formula_steps = 256;
constexpr int formula_operations = 4096;
/// Of a program, with its functions written out.
constexpr std::size_t program_operations = 20'000;
constexpr std::size_t program_variables = 5'000;
constexpr double least_converge = 1e-12;
constexpr double most_converge = 1;
/// In octaves. Each costs a pixel two bits, so more would leave a double none.
constexpr double stretch = 20;
/// For each part of the centre and of c.
constexpr double coordinate = 1e6;
constexpr double least_cycle_length = 1e-6;
constexpr double most_cycle_length = 1e15;

}  // namespace escapade::limits
