func makeSheet(content: Layer, detents: [Sheet.Detent], theme: Theme) {
    let _: Sheet = Sheet()
    let _: Sheet = Sheet(content: content, detents: detents, theme: theme)
}

func useSheet(_ sheet: Sheet, touch: Touch, key: Key, tick: inout Tick) {
    let _: Layer = sheet
    settable(&sheet.content, as: Layer.self)
    settable(&sheet.detents, as: [Sheet.Detent].self)
    settable(&sheet.detent, as: Sheet.Detent.self)
    settable(&sheet.largestUndimmedDetent, as: Sheet.Detent?.self)
    settable(&sheet.radius, as: Double.self)
    settable(&sheet.showsGrabber, as: Bool.self)
    settable(&sheet.isEdgeAttached, as: Bool.self)
    settable(&sheet.isDismissible, as: Bool.self)
    settable(&sheet.onDetentChange, as: ((Sheet.Detent) -> Void)?.self)
    settable(&sheet.onDismiss, as: (() -> Void)?.self)
    let _: Bool = sheet.isDismissed
    sheet.dismiss()
    sheet.advance(&tick)
    let _: Bool = sheet.wants(touch)
    sheet.handle(touch)
    let _: Bool = sheet.handle(key)
}

func useDetent(_ detent: Sheet.Detent) {
    isHashableAndSendable(Sheet.Detent.self)
    isCaseIterable(Sheet.Detent.self)
    isRawRepresentable(Sheet.Detent.self, by: String.self)
    let _: Sheet.Detent = Sheet.Detent(rawValue: string)!
    switch detent {
    case .medium, .large: break
    }
}
