func useSpring(_ spring: Spring) {
    isEquatableAndSendable(Spring.self)
    let _: Spring = Spring(dampingRatio: double, period: double)
    let _: Spring = Spring.snap
    let _: Double = spring.dampingRatio
    let _: Double = spring.period
}

func snap<Value: Movable>(_ property: inout Animated<Value>, to value: Value, spring: Spring, completion: Completion?) {
    property.snap(to: value)
    property.snap(to: value, spring, velocity: value as Value?, completion: completion)
}

func useBoundary(_ boundary: inout Boundary, edge: Boundary.Edge) {
    isEquatableAndSendable(Boundary.self)
    let _: Boundary = Boundary(edge, at: double, elasticity: double)
    settable(&boundary.edge, as: Boundary.Edge.self)
    settable(&boundary.location, as: Double.self)
    settable(&boundary.elasticity, as: Double.self)
}

func useEdge(_ edge: Boundary.Edge) {
    isHashableAndSendable(Boundary.Edge.self)
    switch edge {
    case .top, .bottom, .left, .right: break
    }
}

func fly(_ layer: Layer, force: Point, boundary: Boundary?, completion: Completion?) {
    layer.fly()
    layer.fly(push: force, gravity: force, boundary: boundary, limit: double, completion: completion)
}
