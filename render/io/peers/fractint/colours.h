// A Fractint entry's palette, and its rules of colouring as layers.
#pragma once

#include "render/io/document.h"
#include "render/io/peers/fractint/items.h"

namespace escapade {

/// The 256 colours of a VGA card, which an entry has unless it names others.
std::vector<Colour> vga_colours();

/// None if it names none, or with a warning if they cannot be had.
std::optional<std::vector<Colour>> read_entry_colours(const Items& items, const OpenContext& context,
                                                      std::vector<std::string>& warnings);

/// Whether its inside is coloured by what only a program measures.
bool measures_inside(const Items& items);

/// `lag` is what Escapade's counts are ahead of the entry's own.
void read_entry_look(const Items& items, const OpenContext& context, std::int64_t lag, Document& document);

}  // namespace escapade
