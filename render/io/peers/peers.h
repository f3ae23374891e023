// Other programs' files. Readers take decoded text and throw InputError; docs/files.md says what each keeps.
// `name` becomes the name of a palette that has none of its own.
#pragma once

#include "render/io/document.h"

namespace escapade {

Document read_kfr(std::string_view text, const std::string& name, const OpenContext& context);
Document read_kfp(std::string_view text, const std::string& name, const OpenContext& context);
Document read_fraktaler(std::string_view text, const OpenContext& context);
Document read_xaos(std::string_view text, const std::string& name, const OpenContext& context);
Document read_xaos_link(std::string_view text, const OpenContext& context);
Document read_fractint(std::string_view text, const OpenContext& context);
Document read_ultra_fractal(std::string_view text, const OpenContext& context);
Document read_gnofract(std::string_view text, const std::string& name, const OpenContext& context);
Document read_fractadyne(std::string_view text, const OpenContext& context);
Document read_rust_fractal(std::string_view text, const OpenContext& context);
Document read_fractal_shark(std::string_view text, const OpenContext& context);
bool is_fractal_shark_line(std::string_view line);

Palette read_map(std::string_view text, const std::string& name, std::vector<std::string>& warnings);
Palette read_ugr(std::string_view text, std::string_view entry, std::vector<std::string>& warnings);
Palette read_gpl(std::string_view text, const std::string& name);
Palette read_ggr(std::string_view text, const std::string& name, std::vector<std::string>& warnings);

/// Each throws InputError for a Julia scene, which these programs lack.
std::string write_kfr(const Scene& scene);
std::string write_fraktaler(const Scene& scene);

/// A block `name { body }`, as in Fractint's and Ultra Fractal's files.
struct Block {
  std::string name;
  std::string body;  ///< Without comments, and with continued lines joined.
};

/// The block that `entry` chooses. Formula definitions are passed over. Text without braces is one nameless block.
Block choose_block(std::string_view text, std::string_view entry);

}  // namespace escapade
