func useCompletion(_ completion: inout Completion) {
    settable(&completion, as: ((Bool) -> Void).self)
}

func useAnimated<Value: Animatable>(_ property: inout Animated<Value>, value: Value, timing: Timing, end: Completion?) {
    let _: Animated<Value> = Animated(wrappedValue: value)
    settable(&property.wrappedValue, as: Value.self)
    settable(&property.projectedValue, as: Animated<Value>.self)
    let _: Value = property.target
    let _: Bool = property.isAnimating
    property.animate(to: value, timing)
    property.animate(to: value, timing, completion: end)
}

func useAnimationGroup(_ group: AnimationGroup, completion: @escaping Completion) {
    isClass(AnimationGroup.self)
    let _: AnimationGroup = AnimationGroup(completion: completion)
    let _: Completion = group.join()
}

func useCurve(_ curve: Curve) {
    isEquatableAndSendable(Curve.self)
    let _: Curve = Curve(double, double, double, double)
    let _: [Curve] = [.linear, .easeIn, .easeOut, .easeInOut, .standard]
    let _: Double = curve.progress(at: double)
}

func useTiming(_ timing: inout Timing, curve: Curve) {
    isEquatableAndSendable(Timing.self)
    let _: Timing = Timing(duration: double)
    let _: Timing = Timing(duration: double, curve: curve, delay: double, repeatingEvery: optionalDouble)
    settable(&timing.duration, as: Double.self)
    settable(&timing.curve, as: Curve.self)
    settable(&timing.delay, as: Double.self)
    settable(&timing.period, as: Double?.self)
}
