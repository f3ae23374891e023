// Imagina's files are not read. They are recognised so that their hexadecimal numbers are never taken as decimal.
#include "render/io/formats.h"
#include "render/io/peers/peers.h"

namespace escapade {

void refuse_imagina() {
  throw InputError("it is one of Imagina's files, which Escapade does not read; in Imagina, save the location as .kfr");
}

constexpr FileFormat imagina_format{.extensions = ".imt",
                                    .recognises =
                                        [](const Lines& lines) {
                                          return lines.starts({"formula:"}) && lines.starts({"size:"}) &&
                                                 lines.starts({"location:"});
                                        },
                                    .read = [](std::string_view, const OpenContext&) -> Document { refuse_imagina(); }};

}  // namespace escapade
