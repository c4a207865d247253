func usePixelFormat(_ format: PixelFormat) {
    isEquatableAndSendable(PixelFormat.self)
    let _: PixelFormat = PixelFormat(name: string)!
    let _: [PixelFormat] = [.xrgb8888, .argb8888, .xbgr8888, .abgr8888, .bgrx8888, .bgra8888]
    let _: [PixelFormat] = [.rgb888, .bgr888, .rgb565, .bgr565]
    let _: Int = format.bytesPerPixel
    let _: String = format.name
}

func makeImage(size: PixelSize, color: (Int, Int) -> Color, png: [UInt8]) throws(SheenError) {
    let _: Image = try Image(size: size, color: color)
    let _: Image = try Image(png: png)
}

func encodeImage(_ image: Image) throws(SheenError) {
    let _: [UInt8] = try image.png()
}

func useImage(_ image: Image) {
    isClass(Image.self)
    isEquatableAndSendable(Image.self)
    let _: PixelSize = image.size
    let _: UInt32 = image[int, int]
    let _: Bool = image == image
}

func useSurface<Result>(_ surface: Surface, image: Image, body: (UnsafeMutableRawBufferPointer) -> Result) {
    isClass(Surface.self)
    let _: PixelSize = surface.size
    let _: PixelFormat = surface.format
    let _: Int = surface.pitch
    surface.draw(image)
    surface.draw(image, x: int, y: int)
    let _: Result = surface.withUnsafeMutableBytes(body)
}
