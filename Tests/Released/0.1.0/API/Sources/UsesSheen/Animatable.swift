/// It has no more than the protocol asked for, so a new requirement needs a default.
struct OwnAnimatable: Animatable {
    func interpolated(to other: OwnAnimatable, by share: Double) -> OwnAnimatable { other }
}

struct OwnMovable: Movable {
    let place: Point

    func interpolated(to other: OwnMovable, by share: Double) -> OwnMovable { other }
}

func useAnimatable<Value: Animatable>(_ value: Value) {
    let _: any Equatable = value
    let _: Value = value.interpolated(to: value, by: double)
    let _: Point = value.place
}

func useDefaultPlace(of value: OwnAnimatable) {
    let _: Point = value.place
}

func useMovable<Value: Movable>(_ value: Value, place: Point) {
    useAnimatable(value)
    let _: Value = Value(place: place)
}

func useMovables(point: Point) {
    let _: [any Movable] = [double, point]
    let _: Double = Double(place: point)
    let _: Point = double.place
    let _: Double = double.interpolated(to: double, by: double)
    let _: Point = Point(place: point)
    let _: Point = point.place
    let _: Point = point.interpolated(to: point, by: double)
}

func useAnimatables(rect: Rect, color: Color, gradient: Gradient, fill: Fill, border: Border, shadow: Shadow) {
    let _: [any Animatable] = [rect, color, gradient, fill, border, shadow]
    let _: Rect = rect.interpolated(to: rect, by: double)
    let _: Color = color.interpolated(to: color, by: double)
    let _: Gradient = gradient.interpolated(to: gradient, by: double)
    let _: Fill = fill.interpolated(to: fill, by: double)
    let _: Border = border.interpolated(to: border, by: double)
    let _: Shadow = shadow.interpolated(to: shadow, by: double)
}

func useOptional<Value: Animatable>(_ value: Value?) {
    useAnimatable(value)
    let _: Value = value.interpolated(to: value, by: double)!
}
