/* FreeType's own options, less the names of glyphs. HarfBuzz maps characters to glyphs, and never by name. */
#include_next <freetype/config/ftoption.h>

#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST
