// What the readers of other programs' files share. docs/files.md says what each of them keeps.
#pragma once

#include "render/io/formats.h"
#include "render/io/text/base64.h"

namespace escapade {

/// Gnofract 4D's files hold GIMP's gradients.
Palette read_ggr(std::string_view text, const std::string& name, std::vector<std::string>& warnings);

/// The parameters within the bytes of a .ufr, which start with `ufr_signature`. Throws InputError.
std::string read_ufr_text(std::istream& stream);
constexpr std::string_view ufr_signature = "UltraFractal";

[[noreturn]] void refuse_imagina();

/// A block `name { body }`, as in Fractint's and Ultra Fractal's files.
struct Block {
  std::string name;
  std::string body;  ///< Without comments, and with continued lines joined.
};

/// The block that `entry` chooses. Formula definitions are passed over. Text without braces is one nameless block.
Block choose_block(std::string_view text, std::string_view entry);

}  // namespace escapade
