func useProgressBar(_ bar: ProgressBar, theme: Theme, tick: inout Tick, context: LayoutContext) {
    let _: Layer = bar
    let _: ProgressBar = ProgressBar()
    let _: ProgressBar = ProgressBar(theme: theme)
    settable(&bar.progressColor, as: Color.self)
    settable(&bar.$progressColor, as: Animated<Color>.self)
    settable(&bar.borderWidth, as: Double.self)
    settable(&bar.$borderWidth, as: Animated<Double>.self)
    settable(&bar.borderColors, as: [Color].self)
    settable(&bar.shimmers, as: Bool.self)
    settable(&bar.shimmerPause, as: Double.self)
    settable(&bar.isPulsing, as: Bool.self)
    bar.advance(&tick)
    bar.layout(in: context)
}

func move(_ bar: ProgressBar, curve: Curve, completion: Completion?) {
    let _: Double = bar.value
    let _: Double = bar.shownValue
    bar.setValue(double)
    bar.setValue(double, duration: double, curve: curve, completion: completion)
}
