# Embeds the shaders, palettes, looks, presets, icon and font, so that the program is one file.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* palettes/*.palette looks/*.look presets/*/*.escapade icon.png)
add_library(escapade_assets STATIC)
escapade_embed_files(escapade_assets embedded_assets ${files} ${ESCAPADE_FONT})
target_link_libraries(escapade_assets PUBLIC escapade_options)
