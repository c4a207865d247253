func usePoint(_ point: inout Point) {
    isEquatableAndSendable(Point.self)
    let _: Point = Point(x: double, y: double)
    let _: Point = Point.zero
    settable(&point.x, as: Double.self)
    settable(&point.y, as: Double.self)
    let _: Point = point + point
    let _: Point = point - point
    let _: Point = point * double
}

func useSize(_ size: inout Size) {
    isEquatableAndSendable(Size.self)
    let _: Size = Size(width: double, height: double)
    let _: Size = Size.zero
    settable(&size.width, as: Double.self)
    settable(&size.height, as: Double.self)
}

func useRect(_ rect: inout Rect, point: Point, size: Size) {
    isEquatableAndSendable(Rect.self)
    let _: Rect = Rect(x: double, y: double, width: double, height: double)
    let _: Rect = Rect(size: size)
    let _: Rect = Rect(origin: point, size: size)
    settable(&rect.x, as: Double.self)
    settable(&rect.y, as: Double.self)
    settable(&rect.width, as: Double.self)
    settable(&rect.height, as: Double.self)
    let _: Point = rect.origin
    let _: Size = rect.size
    let _: Double = rect.maxX
    let _: Double = rect.maxY
    let _: Point = rect.center
    let _: Bool = rect.contains(point)
    let _: Rect = rect.inset(by: double)
    let _: Rect = rect.offset(by: point)
}

func usePixelSize(_ size: inout PixelSize) {
    isEquatableAndSendable(PixelSize.self)
    let _: PixelSize = PixelSize(width: int, height: int)
    let _: Int = PixelSize.longestSide
    settable(&size.width, as: Int.self)
    settable(&size.height, as: Int.self)
}

func usePixelRect(_ rect: inout PixelRect, size: PixelSize) {
    isEquatableAndSendable(PixelRect.self)
    let _: PixelRect = PixelRect(x: int, y: int, width: int, height: int)
    let _: PixelRect = PixelRect(size: size)
    settable(&rect.minX, as: Int.self)
    settable(&rect.minY, as: Int.self)
    settable(&rect.maxX, as: Int.self)
    settable(&rect.maxY, as: Int.self)
    let _: Int = rect.width
    let _: Int = rect.height
    let _: Bool = rect.isEmpty
}

func useRegion(_ region: inout Region, other: Region, rect: PixelRect) {
    isSendable(Region.self)
    isRandomAccess(Region.self, of: PixelRect.self)
    let _: Region = Region()
    let _: Region = Region(rect)
    let _: Int = region.startIndex
    let _: Int = region.endIndex
    let _: PixelRect = region[int]
    region.add(rect)
    region.add(other)
}

func useRotation(_ rotation: Rotation) {
    isHashableAndSendable(Rotation.self)
    isCaseIterable(Rotation.self)
    isRawRepresentable(Rotation.self, by: Int.self)
    let _: Rotation = Rotation(rawValue: int)!
    switch rotation {
    case .upright, .clockwise, .upsideDown, .counterclockwise: break
    }
}
