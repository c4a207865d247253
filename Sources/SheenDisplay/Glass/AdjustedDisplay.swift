import SheenBase
import SheenRaster
import SheenValues

/// Wraps a display whose picture has margins, is flipped, or has pixels that are not square.
///
/// Programs draw an ordinary picture in its one buffer, and what has changed is then carried over to the real display.
/// So nothing that draws knows of these settings, and a display that has none of them is used as it is.
final class AdjustedDisplay: Display {
    let source: any Display
    let info: DisplayInfo
    let events: DisplayEvents?

    private let picture: StretchedPicture
    private var buffer: Framebuffer
    private var hasPresented: Bool = false
    private let lifetime: Lifetime = Lifetime()
    private var observation: DisplayEvents.Observation?

    init(_ source: any Display, to glass: Glass) throws(SheenError) {
        let rotation = source.info.rotation
        // The source may already show its buffers flipped.
        let flip = glass.flip.symmetricDifference(source.info.glass.flip)
        let area = rotation.apply(to: flip.apply(to: glass.area, in: glass.uprightSize), in: glass.uprightSize)
        let picture = try StretchedPicture(
            size: rotation.apply(to: glass.pictureSize), over: area, flip: flip.across(rotation))
        var info = source.info
        info.size = picture.surface.size
        info.format = picture.surface.format
        info.ownGlass = glass
        self.source = source
        self.info = info
        self.picture = picture
        buffer = Framebuffer(picture.surface)
        events = source.events == nil ? nil : DisplayEvents()
        observation = source.events?.observe(
            onReady: lifetime.callback(to: self) { $0.events?.sendReady() },
            onInput: lifetime.callback(to: self) { $0.pass($1) },
            onClose: lifetime.callback(to: self) { $0.events?.sendClose() })
    }

    deinit { lifetime.end() }

    var onReady: (() -> Void)? {
        get { source.onReady }
        set { source.onReady = newValue }
    }

    var needsFrame: Bool { !hasPresented || source.needsFrame }

    func nextBuffer() -> Framebuffer? { source.nextBuffer() == nil ? nil : buffer }

    func present(damage: Region) {
        guard let target = source.nextBuffer() else { return }
        var changed = needsFrame ? Region(PixelRect(size: source.info.size)) : Region()
        for rect in damage { changed.add(picture.reach(of: rect)) }
        var repaint = changed
        repaint.add(target.stale)
        for rect in repaint { picture.write(rect, into: target.surface) }
        buffer.stale = Region()
        hasPresented = true
        source.present(damage: changed)
    }

    /// Forwards the source's input, mapping a touch from the source's own picture to the adjusted one.
    private func pass(_ input: DisplayInput) {
        var adjusted = input
        if case .touch(let phase, let pixel) = input {
            let size = source.info.uprightSize
            let unit = Point(x: pixel.x / Double(size.width), y: pixel.y / Double(size.height))
            adjusted = .touch(phase, at: info.uprightPoint(onGlass: source.info.glass.flip.apply(toUnit: unit)))
        }
        events?.send(adjusted)
    }
}
