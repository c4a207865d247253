import SheenBase
import SheenRaster
import SheenValues

/// Decides which drawings are kept as pictures, and keeps those pictures up to date.
///
/// A drawing is kept while frame after frame shows much of it anew, little of it changes, and painting it costs more
/// than reading it back would on a board with slow memory. Only opaque areas are kept, whose bytes are the same either
/// way. A picture is given up after the first frame that has no use for it, and its memory after 60 more, or by `removeAll`.
final class KeptPictures {
    /// What is known of one drawing.
    struct Record {
        fileprivate(set) var picture: KeptPicture?
        /// How many of its pixels have changed since it was last shown.
        var changedArea: Int64 = 0
        /// The last frame in which a picture would have paid, or did, and how many frames in a row that makes.
        fileprivate var lastFrame: Int = 0
        fileprivate var streak: Int = 0
    }

    /// All pictures together have at most as many pixels as so many screens: enough for one page to replace another.
    static var screens: Int64 { 2 }
    /// A change is painted into each of a display's two buffers, so a single repaint says nothing about the next frame.
    private static var framesBeforeKeeping: Int { 2 }

    /// A picture as large as the screen is filled over so many frames. At once, its new memory would make one frame very long.
    private static var framesOfFilling: Int64 { 6 }
    /// For so many frames, memory that has been given up waits for the next picture. New memory is slow to fault in.
    private static var framesOfWaiting: Int { 60 }

    /// Painting must cost so many times as much as a picture, which also takes memory and a longer first frame.
    private static var leastGain: Double { 1.25 }

    /// That of the display.
    var rotation: Rotation = .upright
    /// Paints a part of a drawing into its picture.
    var paint: (Drawing, PixelRect, KeptPicture) -> Void = { _, _, _ in }

    private let screenArea: Int64
    private var drawings: [Drawing] = []
    private var spare: [(surface: Surface, since: Int)] = []
    private var frame: Int = 1

    init(screen: PixelSize) { screenArea = PixelRect(size: screen).area }

    /// How many drawings are kept, and the memory that is held.
    var count: Int { drawings.count }
    var byteCount: Int64 { 4 * spare.reduce(usedPixels) { $0 + PixelRect(size: $1.surface.size).area } }

    private var usedPixels: Int64 { drawings.reduce(0) { $0 + ($1.keeping.picture?.area.area ?? 0) } }

    /// Whether a picture could save enough in that area to be worth the thought.
    func isLargeEnough(_ area: PixelRect) -> Bool { 16 * area.area >= screenArea }

    /// The drawing's picture, ready to show a part of its opaque area. Nil if that part is to be painted afresh.
    func picture(of drawing: Drawing, for part: PixelRect) -> KeptPicture? {
        guard drawing.keeping.streak >= Self.framesBeforeKeeping,
            drawing.keeping.lastFrame >= frame - 1, hasChangedLittle(drawing, in: part),
            let picture = drawing.keeping.picture ?? makePicture(of: drawing), picture.area == drawing.opaqueArea
        else { return nil }
        if drawing.keeping.lastFrame != frame { picture.grow(by: screenArea / Self.framesOfFilling) }
        (drawing.keeping.lastFrame, drawing.keeping.changedArea) = (frame, 0)
        return picture.prepare(part) { paint(drawing, $0, picture) } ? picture : nil
    }

    /// Takes note of what it has cost to paint a part of a drawing's opaque area afresh.
    /// - Parameter origin: That of the drawing, in the items' coordinates.
    func consider(_ drawing: Drawing, area: PixelRect, items: ArraySlice<DrawItem>, at origin: PixelPoint) {
        defer { drawing.keeping.changedArea = 0 }
        guard drawing.keeping.picture == nil, drawing.keeping.lastFrame != frame,
            hasChangedLittle(drawing, in: area),
            PaintingCost.of(items, in: area.offset(by: origin))
                > Self.leastGain
                * PaintingCost.ofKeptPicture(area, isTurned: rotation != .upright, isFaded: drawing.opacity < 255)
        else { return }
        drawing.keeping.streak = drawing.keeping.lastFrame == frame - 1 ? drawing.keeping.streak + 1 : 1
        drawing.keeping.lastFrame = frame
    }

    /// Gives up the pictures that the frame has not used.
    func endFrame() {
        if !drawings.isEmpty || !spare.isEmpty {
            for drawing in drawings where drawing.keeping.lastFrame != frame {
                if let picture = drawing.keeping.picture.take() { spare.append((picture.surface.memory, frame)) }
            }
            drawings.removeAll { $0.keeping.picture == nil }
            spare.removeAll { frame &- $0.since > Self.framesOfWaiting }
        }
        frame &+= 1
    }

    func removeAll() {
        for drawing in drawings { drawing.keeping = Record() }
        (drawings, spare) = ([], [])
        // A gap in the count of frames has every drawing earn a picture anew.
        frame &+= 1
    }

    private func hasChangedLittle(_ drawing: Drawing, in part: PixelRect) -> Bool {
        let stale = drawing.keeping.picture?.stale.area ?? 0
        return 4 * max(drawing.keeping.changedArea, stale) <= part.area
    }

    private func makePicture(of drawing: Drawing) -> KeptPicture? {
        let area = drawing.opaqueArea
        guard usedPixels + area.area <= Self.screens * screenArea else { return nil }
        let size = rotation.apply(to: area.size)
        let reused = spare.firstIndex { $0.surface.size == size }.map { spare.remove(at: $0).surface }
        if reused == nil { spare = [] }
        guard let surface = reused ?? (try? Surface(size: size, format: .xrgb8888)) else { return nil }
        let origin = PixelPoint(x: area.minX, y: area.minY)
        drawing.keeping.picture = KeptPicture(TurnedSurface(surface, rotation: rotation, origin: origin))
        drawings.append(drawing)
        return drawing.keeping.picture
    }
}
