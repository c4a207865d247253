import SheenBase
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
    /// The seconds of work from which a job is shared. Waking a thread takes a tenth of that, or more on a board.
    var leastSharedSeconds: Double = 0.0003
    let kept: KeptPictures
    let workers: WorkerPool = WorkerPool()

    /// Only the calling thread uses it, so a shadow is blurred and held once however many threads paint it.
    private let stencils: StencilCache = StencilCache()
    /// One for each thread, the first for the calling one.
    private var renderers: [BandRenderer] = [BandRenderer()]
    /// How many threads may help the calling one. It is 0 outside a frame or a backdrop.
    private var helperLimit: Int = 0
    #if !Lean
        /// The limit of the last frame, until the painter rests.
        private var lastHelperLimit: Int = 0
    #endif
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
            paintPictureList(in: area, to: .surface(picture.surface))
        }
    }

    /// Paints a display's next frame, which uses and changes the kept pictures.
    /// - Parameter spareCores: How many other threads may take part.
    func paintFrame(_ root: Drawing, region: Region, into surface: TurnedSurface, spareCores: Int) {
        (helperLimit, kept.rotation) = (spareCores, surface.rotation)
        paint(root, region: region, into: surface, using: kept)
        kept.endFrame()
        helperLimit = 0
        #if !Lean
            lastHelperLimit = spareCores
        #endif
    }

    /// - Parameter kept: With nil, everything is painted afresh.
    func paint(_ root: Drawing, region: Region, into surface: TurnedSurface, using kept: KeptPictures? = nil) {
        stencils.beginFrame()
        surface.memory.prepareForWriting()
        // For blocks that lie close together, one list is made sooner than one for each.
        let bounds = region.bounds
        let isCompact = bounds.area <= Self.largestCompactArea
        var count = 0
        for whole in region where whole.intersects(surface.area) {
            let block = whole.intersection(surface.area)
            if !isCompact || count == 0 {
                if count == lists.count { lists.append(DisplayList()) }
                let area = isCompact ? bounds.intersection(surface.area) : block
                lists[count].replace(with: root, in: area, using: isCompact ? nil : kept)
                count += 1
            }
            lists[count - 1].findStencils(for: block, in: stencils)
            for strip in Strips(block, of: lists[count - 1], rotation: surface.rotation) {
                tasks.append((count - 1, strip))
            }
        }
        paint(tasks, of: lists, to: .surface(surface))
        tasks.removeAll(keepingCapacity: true)
        for index in 0..<count { lists[index].removeAll() }
    }

    /// All of a screen's drawing, painted afresh.
    func picture(of root: Drawing, size: PixelSize) throws(SheenError) -> Image {
        let surface = try Surface(size: size, format: .xrgb8888)
        paint(root, region: Region(PixelRect(size: size)), into: TurnedSurface(surface))
        return surface.picture()
    }

    /// Paints part of a drawing on a transparent background that covers `area`.
    func picture(of drawing: Drawing, in part: PixelRect, area: PixelRect) -> Image {
        stencils.beginFrame()
        pictureList.replace(withContentsOf: drawing, in: part, isMasked: true)
        return Image(validSize: area.size) { paintPictureList(in: area, to: .pixels($0, area)) }
    }

    #if !Lean
        /// Paints a block of what is to be blurred. That comes before its frame, so it has the last frame's helpers.
        /// - Parameter list: It must have its stencils.
        func paintBackdrop(_ list: DisplayList, in block: PixelRect, into picture: ShrunkenPicture) {
            helperLimit = lastHelperLimit
            paint(Strips(block, of: list, rotation: .upright).map { (0, $0) }, of: [list], to: .shrunken(picture))
            helperLimit = 0
        }
    #endif

    var isRested: Bool { renderers.count == 1 && kept.byteCount == 0 }

    /// Frees what only a run of large frames needs.
    func rest() {
        kept.removeAll()
        #if !Lean
            lastHelperLimit = 0
        #endif
        renderers.removeLast(renderers.count - 1)
    }

    private func paintPictureList(in area: PixelRect, to target: PaintTarget) {
        pictureList.findStencils(for: area, in: stencils)
        paint(Strips(area, of: pictureList, rotation: target.rotation).map { (0, $0) }, of: [pictureList], to: target)
        pictureList.removeAll()
    }

    /// Does one job, with helpers if it is likely to be slow.
    private func paint(_ tasks: [Task], of lists: [DisplayList], to target: PaintTarget) {
        let area = helperLimit > 0 ? tasks.reduce(0) { $0 + $1.strip.area } : 0
        guard area >= Self.leastSharedArea else {
            let renderer = renderers[0]
            for task in tasks { renderer.render(lists[task.list], in: task.strip, to: target) }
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
