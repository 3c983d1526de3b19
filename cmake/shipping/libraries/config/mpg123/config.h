/* The portable decoder, as mpg123's own configure script would set it up. */
#define OPT_GENERIC 1
#define REAL_IS_FLOAT 1
#define IEEE_FLOAT 1
#define ACCURATE_ROUNDING 1
#define GAPLESS 1
#define FRAME_INDEX 1
#define USE_NEW_HUFFTABLE 1
#define INDEX_SIZE 1000
#define PACKAGE_VERSION "1.31.2"

#define HAVE_ATOLL 1
#define HAVE_DIRENT_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_LIMITS_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STDLIB_H 1
#define HAVE_STRERROR 1
#define HAVE_STRING_H 1
#define HAVE_STRINGS_H 1
#define HAVE_SYS_STAT_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1

#define SIZEOF_LONG __SIZEOF_LONG__
#ifdef __EMSCRIPTEN__
#define SIZEOF_OFF_T 8
#else
#define SIZEOF_OFF_T SIZEOF_LONG
#endif
