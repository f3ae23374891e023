// What `video` is asked to make. Everything here throws InputError.
#pragma once

#include "app/cli/arguments.h"
#include "app/export/film_export.h"
#include "app/export/strips.h"
#include "render/io/document.h"

namespace escapade {

/// `document_of` opens the FILE of that index. For a loop, this also searches for the point to zoom at.
FilmSpec film_spec_from(const Arguments& arguments, Size size, const std::function<Document(std::size_t)>& document_of,
                        const Watcher& watcher);
bool wants_strips(const Arguments& arguments);
Strips strips_from(const Arguments& arguments, const Scene& scene);

Encoding encoding_from(const Arguments& arguments);

}  // namespace escapade
