func useFill(_ fill: Fill, colors: [Color]) {
    isEquatableAndSendable(Fill.self)
    let _: Fill = Fill(colors)
    switch fill {
    case .color(var color): settable(&color, as: Color.self)
    case .gradient(var gradient): settable(&gradient, as: Gradient.self)
    case .image(var image): settable(&image, as: Image.self)
    }
}

func useBorder(_ border: inout Border, fill: Fill) {
    isEquatableAndSendable(Border.self)
    let _: Border = Border(fill, width: double)
    settable(&border.fill, as: Fill.self)
    settable(&border.width, as: Double.self)
}

func useShadow(_ shadow: inout Shadow, fill: Fill, offset: Point) {
    isEquatableAndSendable(Shadow.self)
    let _: Shadow = Shadow(fill, radius: double)
    let _: Shadow = Shadow(fill, radius: double, offset: offset, ringWidth: optionalDouble)
    settable(&shadow.fill, as: Fill.self)
    settable(&shadow.radius, as: Double.self)
    settable(&shadow.offset, as: Point.self)
    settable(&shadow.ringWidth, as: Double?.self)
}

func useTheme() {
    isEquatableAndSendable(Theme.self)
    let _: Theme = Theme.default
    let _: Theme = Theme.classic
}

func loadTheme(_ theme: Theme) throws(SheenError) {
    let _: Theme = try Theme(file: string)
    let _: FontFamily = try theme.fontFamily()
    let _: FontFamily = try theme.fontFamily(systemFontsUnder: string)
}
