import SheenKernels
import SheenRaster
import SheenSystem
import SheenValues

/// Paints areas of a tree of drawings, on several cores where that pays.
///
/// An area is cut into strips, which are painted independently. So the bytes do not depend on which core paints which.
final class Painter {
    private static var largestCompactArea: Int64 { 16_384 }
    /// An area with fewer pixels is not even timed.
    private static var leastSharedArea: Int64 { 32_768 }
    /// How many areas in a row must be worth sharing before the first thread is started. A first frame is not enough.
    private static var areasBeforeSharing: Int { 3 }

    var kernels: Kernels = .best { didSet { for renderer in renderers { renderer.kernels = kernels } } }
    /// How many threads may help the calling one.
    var helperLimit: Int = 0
    /// The seconds of work from which an area is shared. Waking a thread takes a tenth of that, or more on a board.
    var leastSharedSeconds: Double = 0.0003
    let kept: KeptPictures
    let workers: WorkerPool = WorkerPool()

    /// One for each thread, the first for the calling one.
    private var renderers: [BandRenderer] = [BandRenderer()]
    private var list: DisplayList = DisplayList()
    /// For pictures, which are painted while `list` is being made.
    private var pictureList: DisplayList = DisplayList()
    /// What the last large area took, on all threads together.
    private var secondsPerPixel: Double = 0
    private var slowAreas: Int = 0

    init(screen: PixelSize) {
        kept = KeptPictures(screen: screen)
        kept.paint = { [unowned(unsafe) self] drawing, area, picture in
            pictureList.replace(withContentsOf: drawing, in: area, isMasked: false)
            paint(pictureList, in: area, to: .surface(picture.surface, picture.rotation, origin: picture.origin))
            pictureList.removeAll()
        }
    }

    /// - Parameters:
    ///   - region: In the picture's coordinates, before rotation.
    ///   - isFrame: Whether this is the display's next frame. Anything else neither uses nor changes the kept pictures.
    func paint(_ root: Drawing, region: Region, into surface: Surface, rotation: Rotation, isFrame: Bool) {
        let size = rotation.apply(to: surface.size)
        for renderer in renderers { renderer.beginFrame() }
        surface.prepareForWriting()
        if isFrame { kept.rotation = rotation }
        let (screen, bounds) = (PixelRect(size: size), region.bounds)
        // For blocks that lie close together, one list is made sooner than one for each.
        let isCompact = bounds.area <= Self.largestCompactArea
        if isCompact { list.replace(with: root, in: bounds.intersection(screen)) }
        for rect in region {
            let area = rect.intersection(screen)
            guard !area.isEmpty else { continue }
            if !isCompact { list.replace(with: root, in: area, using: isFrame ? kept : nil) }
            paint(list, in: area, to: .surface(surface, rotation))
        }
        list.removeAll()
        if isFrame { kept.endFrame() }
    }

    /// Paints part of a drawing on a transparent background that covers `area`.
    func picture(of drawing: Drawing, in part: PixelRect, area: PixelRect) -> Image {
        for renderer in renderers { renderer.beginFrame() }
        pictureList.replace(withContentsOf: drawing, in: part, isMasked: true)
        defer { pictureList.removeAll() }
        return Image(validSize: area.size) { paint(pictureList, in: area, to: .pixels($0, area)) }
    }

    private func paint(_ list: DisplayList, in area: PixelRect, to target: PaintTarget) {
        let strips = Strips(area, of: list, rotation: target.rotation)
        guard helperLimit > 0, area.area >= Self.leastSharedArea else {
            for index in 0..<strips.count { renderers[0].render(list, in: strips[index], to: target) }
            return
        }
        let isSlow = secondsPerPixel * Double(area.area) >= leastSharedSeconds
        slowAreas = isSlow ? slowAreas + 1 : 0
        let isShared = isSlow && (workers.count > 0 || slowAreas >= Self.areasBeforeSharing)
        let helpers = isShared ? min(helperLimit, strips.count - 1) : 0
        while renderers.count <= helpers { renderers.append(BandRenderer(kernels: kernels)) }
        let seconds = workers.share(tasks: strips.count, helpers: helpers) { [renderers] index, thread in
            renderers[thread].render(list, in: strips[index], to: target)
        }
        secondsPerPixel = seconds / Double(area.area)
    }
}
