// The pages of the sidebar, and their parts. A row that does not apply is greyed out, so that nothing moves.
#pragma once

#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/sidebar/inset.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/palette_library.h"

namespace escapade::ui {

void draw_explore_page(Session& session, Commands& commands, Inset& inset, const InsetPicture& picture);
void draw_place_page(Session& session, Commands& commands);
void draw_look_page(Session& session, Commands& commands, PaletteLibrary& palettes);
void draw_studio_page(Session& session, Commands& commands, const InsetPicture& picture);
void draw_lesson_page(Session& session, Commands& commands, Exporter& exporter);
void draw_export_page(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks);

void draw_swatches(Session& session, Commands& commands, PaletteLibrary& palettes);
void draw_gradient_editor(Look& look);
void draw_video_tab(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks);
/// Width and height in one row. `step` is what each is a multiple of.
void draw_size_row(Size& size, Size usual, int step, std::string_view help);

}  // namespace escapade::ui
