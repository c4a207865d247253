func makeFontFamily() throws(SheenError) {
    isClass(FontFamily.self)
    let _: FontFamily = try FontFamily(regular: string)
    let _: FontFamily = try FontFamily(regular: string, bold: optionalString, fallbacks: strings)
    let _: FontFamily = try FontFamily.system()
    let _: FontFamily = try FontFamily.system(under: string)
}

func useFontWeight(_ weight: FontWeight) {
    isHashableAndSendable(FontWeight.self)
    switch weight {
    case .regular, .bold: break
    }
}

func useTextAlignment(_ alignment: TextAlignment) {
    isHashableAndSendable(TextAlignment.self)
    switch alignment {
    case .left, .center, .right, .natural: break
    }
}

func useTextStyle(_ style: inout TextStyle, color: Color, weight: FontWeight, alignment: TextAlignment) {
    isEquatableAndSendable(TextStyle.self)
    let _: TextStyle = TextStyle()
    let _: TextStyle = TextStyle(size: double, color: color, weight: weight, alignment: alignment, lineSpacing: double)
    settable(&style.size, as: Double.self)
    settable(&style.color, as: Color.self)
    settable(&style.weight, as: FontWeight.self)
    settable(&style.alignment, as: TextAlignment.self)
    settable(&style.lineSpacing, as: Double.self)
}

func useLabel(_ label: Label, style: TextStyle, context: LayoutContext) {
    let _: Layer = label
    let _: Label = Label()
    let _: Label = Label(string, style: style, lineLimit: int)
    settable(&label.string, as: String.self)
    settable(&label.style, as: TextStyle.self)
    settable(&label.lineLimit, as: Int.self)
    let _: Size = label.measure(width: double, in: context)
    let _: Double = label.lineHeight(in: context)
    label.layout(in: context)
}
