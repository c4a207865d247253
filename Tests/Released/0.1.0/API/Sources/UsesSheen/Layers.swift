/// It overrides all that was open.
final class OwnLayer: Layer {
    @Animated var glow: Double = 0

    override init() { super.init() }

    override func layout(in context: LayoutContext) { super.layout(in: context) }
    override func wants(_ touch: Touch) -> Bool { super.wants(touch) }
    override func handle(_ touch: Touch) { super.handle(touch) }
    override func handle(_ key: Key) -> Bool { super.handle(key) }

    override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&$glow)
    }
}

func useLayer(_ layer: Layer) {
    let _: Layer = Layer()
    settable(&layer.frame, as: Rect.self)
    settable(&layer.clipsToBounds, as: Bool.self)
    settable(&layer.isHidden, as: Bool.self)
    settable(&layer.mask, as: Layer?.self)
    settable(&layer.sublayers, as: [Layer].self)
    layer.remove(layer)
}

func useAnimatedProperties(of layer: Layer) {
    settable(&layer.bounds, as: Rect.self)
    settable(&layer.$bounds, as: Animated<Rect>.self)
    settable(&layer.position, as: Point.self)
    settable(&layer.$position, as: Animated<Point>.self)
    settable(&layer.anchor, as: Point.self)
    settable(&layer.$anchor, as: Animated<Point>.self)
    settable(&layer.scale, as: Double.self)
    settable(&layer.$scale, as: Animated<Double>.self)
    settable(&layer.opacity, as: Double.self)
    settable(&layer.$opacity, as: Animated<Double>.self)
    settable(&layer.cornerRadius, as: Double.self)
    settable(&layer.$cornerRadius, as: Animated<Double>.self)
    settable(&layer.fill, as: Fill?.self)
    settable(&layer.$fill, as: Animated<Fill?>.self)
    settable(&layer.border, as: Border?.self)
    settable(&layer.$border, as: Animated<Border?>.self)
    settable(&layer.shadow, as: Shadow?.self)
    settable(&layer.$shadow, as: Animated<Shadow?>.self)
    settable(&layer.innerShadow, as: Shadow?.self)
    settable(&layer.$innerShadow, as: Animated<Shadow?>.self)
}

func useTick<Value: Animatable>(_ tick: inout Tick, property: inout Animated<Value>, action: @escaping () -> Void) {
    let _: Double = tick.time
    tick.advance(&property)
    tick.afterwards(action)
    tick.requestFrame(at: double)
}

func useLayoutContext(_ context: LayoutContext, rect: Rect) {
    let _: Double = context.scale
    let _: Double = context.snapped(double)
    let _: Rect = context.snapped(rect)
}
