// The colouring keys of Kalles Fraktaler's files, both ways.
#pragma once

#include "render/io/formats.h"
#include "render/io/peers/keys.h"

namespace escapade {

enum class KallesParts : std::uint8_t { palette, whole_look };

/// False if the keys have no colours. What cannot be kept gives a warning.
bool read_kalles_look(const Keys& keys, const std::string& name, KallesParts parts, Document& document);

/// Lines of a .kfr.
Written write_kalles_look(const Look& look);

}  // namespace escapade
