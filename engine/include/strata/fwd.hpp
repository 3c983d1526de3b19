/// @file
/// Forward declarations, for headers that only name Strata's types.
#pragma once

#include <strata/detail/visibility.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

class App;
class Archive;
class Audio;
class Camera;
class Canvas;
class DebugOverlay;
class Drawable;
class Effect;
class Engine;
class Family;
class Files;
class Filter;
class Font;
class Image;
class Input;
class Instance;
class Layer;
class Layout;
class Material;
class ObjectType;
class ParamValue;
class Random;
class Renderer;
class SdlInput;
class Shape;
class Snapshot;
class Subscription;
class Tilemap;
struct GoToOptions;
struct Level;
struct MaterialDef;
struct View;

}  // namespace STRATA_ONE_PER_PROGRAM strata
