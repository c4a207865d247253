func useColor(_ color: inout Color, hex: UInt32) {
    isEquatableAndSendable(Color.self)
    let _: Color = Color(red: double, green: double, blue: double)
    let _: Color = Color(red: double, green: double, blue: double, alpha: double)
    let _: Color = Color(grey: double)
    let _: Color = Color(grey: double, alpha: double)
    let _: Color = Color(hex: hex)
    let _: Color = Color(hex: hex, alpha: double)
    let _: Color = Color(string)!
    let _: Color = Color.black
    let _: Color = Color.white
    let _: Color = Color.clear
    settable(&color.red, as: Double.self)
    settable(&color.green, as: Double.self)
    settable(&color.blue, as: Double.self)
    settable(&color.alpha, as: Double.self)
    let _: Color = color.lightened(by: double)
    let _: Color = color.darkened(by: double)
    let _: Color = color.withAlpha(double)
}

func useGradient(_ gradient: inout Gradient, stops: [Gradient.Stop], colors: [Color], point: Point) {
    isEquatableAndSendable(Gradient.self)
    let _: Gradient = Gradient(stops: stops)
    let _: Gradient = Gradient(stops: stops, start: point, end: point)
    let _: Gradient = Gradient(colors: colors)
    let _: Gradient = Gradient(colors: colors, start: point, end: point)
    let _: Gradient = Gradient(colors: colors, angle: double)
    settable(&gradient.stops, as: [Gradient.Stop].self)
    settable(&gradient.start, as: Point.self)
    settable(&gradient.end, as: Point.self)
}

func useStop(_ stop: inout Gradient.Stop, color: Color) {
    isEquatableAndSendable(Gradient.Stop.self)
    let _: Gradient.Stop = Gradient.Stop(color, at: double)
    settable(&stop.color, as: Color.self)
    settable(&stop.location, as: Double.self)
}
