/// @file
/// Forward declarations, for headers that only name Strata's types.
#pragma once

namespace strata {

class App;
class Archive;
class Camera;
class Canvas;
class DebugOverlay;
class Drawable;
class SdlInput;
class Engine;
class Family;
class Filter;
class Image;
class Input;
class Instance;
class Layer;
class Layout;
class ObjectType;
class Random;
class Renderer;
class Shape;
class Subscription;
struct View;

}  // namespace strata
