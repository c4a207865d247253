import Neighbour
import SheenClient

/// Each of these would be ambiguous if importing SheenClient brought that name too.
func useNeighbour(
    _: Alert, _: Animatable, _: Animated, _: AnimationGroup, _: Application, _: Border, _: Boundary, _: Button,
    _: Calibration, _: Color, _: Completion, _: Control, _: Curve, _: Dialog, _: Display, _: DisplayInfo,
    _: DisplayManager, _: DisplayOptions, _: Fill, _: FontFamily, _: FontWeight, _: Framebuffer, _: Gradient, _: Image,
    _: Key, _: Label, _: Layer, _: LayoutContext, _: MemoryDisplay, _: Movable, _: PixelFormat, _: PixelRect,
    _: PixelSize, _: Point, _: ProgressBar, _: Prompt, _: Rect, _: Region, _: Rotation, _: Screen, _: Shadow, _: Sheet,
    _: Size, _: Slider, _: Spring, _: Surface, _: TextAlignment, _: TextStyle, _: Theme, _: Tick, _: Timing, _: Toggle,
    _: Touch
) {}
