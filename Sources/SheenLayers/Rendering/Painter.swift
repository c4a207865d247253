import SheenKernels
import SheenRaster
import SheenSystem
import SheenValues

/// Paints areas of a tree of drawings, on several cores where that pays.
///
/// An area is cut into strips, which are painted independently. So the bytes do not depend on which core paints which.
final class Painter {
    /// A strip, and the index of its display list.
    private typealias Task = (list: Int, strip: PixelRect)

    private static var largestCompactArea: Int64 { 16_384 }
    /// Fewer pixels than this are not even timed.
    private static var leastSharedArea: Int64 { 32_768 }
    /// How many jobs in a row must be worth sharing before the first thread is started. A first frame is not enough.
    private static var jobsBeforeSharing: Int { 3 }

    var kernels: Kernels = .best { didSet { for renderer in renderers { renderer.kernels = kernels } } }
    /// How many threads may help the calling one.
    var helperLimit: Int = 0
    /// The seconds of work from which a job is shared. Waking a thread takes a tenth of that, or more on a board.
    var leastSharedSeconds: Double = 0.0003
    let kept: KeptPictures
    let workers: WorkerPool = WorkerPool()

    /// One for each thread, the first for the calling one.
    private var renderers: [BandRenderer] = [BandRenderer()]
    /// A list for each block of a region. There may be more, which are empty.
    private var lists: [DisplayList] = [DisplayList()]
    /// Those of a region. The array is kept, so that a frame allocates nothing.
    private var tasks: [Task] = []
    /// For pictures, which are painted while one of `lists` is being made.
    private var pictureList: DisplayList = DisplayList()
    /// What the last large job took, on all threads together.
    private var secondsPerPixel: Double = 0
    private var slowJobs: Int = 0

    init(screen: PixelSize) {
        kept = KeptPictures(screen: screen)
        kept.paint = { [unowned(unsafe) self] drawing, area, picture in
            pictureList.replace(withContentsOf: drawing, in: area, isMasked: false)
            paintPictureList(in: area, to: .surface(picture.surface, picture.rotation, origin: picture.origin))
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
        let target = PaintTarget.surface(surface, rotation)
        if bounds.area <= Self.largestCompactArea {
            // For blocks that lie close together, one list is made sooner than one for each.
            lists[0].replace(with: root, in: bounds.intersection(screen))
            for block in region where block.intersects(screen) {
                let strips = Strips(block.intersection(screen), of: lists[0], rotation: rotation)
                for strip in strips { renderers[0].render(lists[0], in: strip, to: target) }
            }
        } else {
            for (index, block) in region.enumerated() where block.intersects(screen) {
                while lists.count <= index { lists.append(DisplayList()) }
                lists[index].replace(with: root, in: block.intersection(screen), using: isFrame ? kept : nil)
                for strip in Strips(block.intersection(screen), of: lists[index], rotation: rotation) {
                    tasks.append((index, strip))
                }
            }
            paint(tasks, of: lists, to: target)
            tasks.removeAll(keepingCapacity: true)
        }
        for index in 0..<min(max(1, region.count), lists.count) { lists[index].removeAll() }
        if isFrame { kept.endFrame() }
    }

    /// Paints part of a drawing on a transparent background that covers `area`.
    func picture(of drawing: Drawing, in part: PixelRect, area: PixelRect) -> Image {
        for renderer in renderers { renderer.beginFrame() }
        pictureList.replace(withContentsOf: drawing, in: part, isMasked: true)
        defer { pictureList.removeAll() }
        return Image(validSize: area.size) { paintPictureList(in: area, to: .pixels($0, area)) }
    }

    private func paintPictureList(in area: PixelRect, to target: PaintTarget) {
        paint(Strips(area, of: pictureList, rotation: target.rotation).map { (0, $0) }, of: [pictureList], to: target)
    }

    /// Does one job, with helpers if it is likely to be slow.
    private func paint(_ tasks: [Task], of lists: [DisplayList], to target: PaintTarget) {
        let area = tasks.reduce(0) { $0 + $1.strip.area }
        guard helperLimit > 0, area >= Self.leastSharedArea else {
            for task in tasks { renderers[0].render(lists[task.list], in: task.strip, to: target) }
            return
        }
        let isSlow = secondsPerPixel * Double(area) >= leastSharedSeconds
        slowJobs = isSlow ? slowJobs + 1 : 0
        let isShared = isSlow && (workers.count > 0 || slowJobs >= Self.jobsBeforeSharing)
        let helpers = isShared ? min(helperLimit, tasks.count - 1) : 0
        while renderers.count <= helpers { renderers.append(BandRenderer(kernels: kernels)) }
        let seconds = workers.share(tasks: tasks.count, helpers: helpers) { [renderers] index, thread in
            renderers[thread].render(lists[tasks[index].list], in: tasks[index].strip, to: target)
        }
        secondsPerPixel = seconds / Double(area)
    }
}
