# Embeds the shaders, palettes, presets, icon and font, so that the program is one file.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* palettes/*.palette presets/*/*.escapade icon.png)
add_library(escapade_assets STATIC)
escapade_embed_files(escapade_assets embedded_assets ${files} ${ESCAPADE_FONT})
target_link_libraries(escapade_assets PUBLIC escapade_options)
