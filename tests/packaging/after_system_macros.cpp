// The public headers compile after those of X11 and Windows, which take common words for macros.

// Microsoft's standard library survives the macros below. GCC's does so only by coming first.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#define near
#define far
#define small char
#define interface struct
#define pascal
#define hyper long long

// The add-ons come first, since GLM, at the end of strata.hpp, removes `min` and `max`.
// clang-format off
#include <strata/audio.hpp>
#include <strata/formats.hpp>
#include <strata/ttf.hpp>
#include <strata/strata.hpp>
// clang-format on
