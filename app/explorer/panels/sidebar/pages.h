// The pages of the sidebar, and their parts. A row that does not apply is greyed out, so that nothing moves.
#pragma once

#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/sidebar/inset.h"
#include "app/explorer/services/exporter.h"

namespace escapade::ui {

void draw_explore_page(Session& session, Commands& commands, Inset& inset, const InsetPicture& picture);
void draw_place_page(Session& session, Commands& commands);
void draw_studio_page(Session& session, Commands& commands, const InsetPicture& picture);
void draw_lesson_page(Session& session, Commands& commands, Exporter& exporter);
void draw_export_page(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks);

void draw_video_tab(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks);
/// Width and height in one row. `step` is what each is a multiple of.
void draw_size_row(Size& size, Size usual, int step, std::string_view help);

}  // namespace escapade::ui
