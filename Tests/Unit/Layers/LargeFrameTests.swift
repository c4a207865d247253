import Foundation
import Sheen
import Testing

@testable import SheenLayers
@testable import SheenTestSupport

/// That kept pictures and helping threads change no byte, and are used only where they pay.
struct LargeFrameTests {
    /// A scene whose frames go to two buffers in turn, each checked against one that is painted afresh.
    final class Rig {
        let scene: Scene
        var time = 0.0
        var mostKept = 0
        var mostBytes: Int64 = 0
        private let display: MemoryDisplay
        private let spareCores: Int

        init(_ layers: [Layer], format: PixelFormat = .xrgb8888, rotation: Rotation = .upright, spareCores: Int = 0)
            throws
        {
            scene = Scene(331, 250, fonts: try Project.fonts())
            scene.root.sublayers = layers
            let size = rotation.apply(to: scene.size)
            display = try MemoryDisplay(width: size.width, height: size.height, format: format, rotation: rotation)
            self.spareCores = spareCores
        }

        func play(frames: Int, sourceLocation: SourceLocation = #_sourceLocation) throws {
            let info = display.info
            for _ in 0..<frames {
                time += 1.0 / 60
                let damage = scene.update(at: time)
                let buffer = try #require(display.nextBuffer())
                var repaint = damage
                repaint.add(buffer.stale.turned(by: info.rotation.inverse, in: info.size))
                scene.renderFrame(repaint, into: buffer.surface, rotation: info.rotation, spareCores: spareCores)
                display.present(damage: damage.turned(by: info.rotation, in: scene.size))
                mostKept = max(mostKept, scene.painter.kept.count)
                mostBytes = max(mostBytes, scene.painter.kept.byteCount)

                let fresh = try Surface(size: info.size, format: info.format)
                scene.render(Region(PixelRect(size: scene.size)), into: fresh, rotation: info.rotation)
                try #require(display.frontSurface.bytes == fresh.bytes, "at \(time)", sourceLocation: sourceLocation)
            }
        }
    }

    static let screenBytes: Int64 = 4 * 331 * 250

    func makePage(_ hex: UInt32) -> Layer {
        let page = makeLayer(0, 0, 331, 250, fill: .gradient(Gradient(colors: [Color(hex: hex), .black], angle: 130)))
        page.sublayers = (0..<6).map { index in
            let card = Label("Room \(index)", style: TextStyle(color: .black))
            card.frame = Rect(x: 20 + Double(index % 3) * 100, y: 20 + Double(index / 3) * 110, width: 85, height: 90)
            (card.fill, card.cornerRadius) = (Fill([.white, Color(grey: 0.7)]), 9)
            card.shadow = Shadow(.color(.black), radius: 4)
            return card
        }
        return page
    }

    @Test(arguments: [Curve.linear, .easeInOut], [(PixelFormat.xrgb8888, Rotation.upright), (.rgb565, .clockwise)])
    func slidingPagesAreKept(curve: Curve, display: (format: PixelFormat, rotation: Rotation)) throws {
        let pages = [makePage(0x3060A0), makePage(0xC07030)]
        pages[1].frame.x = 331
        let rig = try Rig(pages, format: display.format, rotation: display.rotation)
        for page in pages {
            page.$position.animate(to: page.position - Point(x: 331, y: 0), Timing(duration: 0.4, curve: curve))
        }
        try rig.play(frames: 26)
        #expect(rig.mostKept == 2)
    }

    @Test(arguments: [PixelFormat.xrgb8888, .xbgr8888], [Rotation.upright, .counterclockwise])
    func fadingPagesAreKeptWithinTheBoundAndThenGivenUp(format: PixelFormat, rotation: Rotation) throws {
        let pages = [0x3060A0, 0xC07030, 0x30A060, 0x803090].map(makePage)
        let rig = try Rig(pages, format: format, rotation: rotation)
        for page in pages.dropFirst() { page.$opacity.animate(to: 0.1, Timing(duration: 0.2)) }
        try rig.play(frames: 14)
        #expect(rig.mostKept == 2 && rig.mostBytes == 2 * Self.screenBytes)
        #expect(rig.scene.painter.kept.byteCount == 0)
    }

    @Test(arguments: [PixelFormat.xrgb8888, .rgb565], Rotation.allCases)
    func onePageFadesOverAnother(format: PixelFormat, rotation: Rotation) throws {
        let pages = [makePage(0x3060A0), makePage(0xC07030)]
        let rig = try Rig(pages + [makeLayer(300, 9, 9, 9, fill: .color(.white))], format: format, rotation: rotation)
        pages[1].$opacity.animate(to: 0, Timing(duration: 0.25))
        try rig.play(frames: 16)
        #expect(rig.mostKept == 2)
    }

    @Test func aStillScreenGivesTheMemoryBackAndThenSleeps() throws {
        let loop = try EventLoop(clock: .manual)
        let screen = Screen(
            try MemoryDisplay(width: 331, height: 250), scale: 1, fonts: try Project.fonts(), loop: loop)
        screen.content.sublayers = [makePage(0x3060A0)]
        for _ in 0..<6 {
            screen.content.sublayers[0].position.x += 3
            screen.setNeedsFrame()
            loop.run(for: 0.02)
        }
        #expect(screen.scene.painter.kept.byteCount == Self.screenBytes)
        loop.run(for: 1)
        #expect(screen.scene.painter.kept.byteCount == 0 && loop.nextDeadline == nil)
    }

    @Test func whatIsCheapToPaintOrChangesIsNotKept() throws {
        let plain = makeLayer(0, 0, 331, 250, fill: .color(.white))
        plain.sublayers = [makeLayer(9, 9, 200, 99, fill: .color(.black))]
        let photograph = makeLayer(
            0, 0, 331, 250, fill: .image(try Image(size: PixelSize(width: 331, height: 250)) { _, _ in .white }))
        photograph.sublayers = [makeLayer(9, 9, 20, 20, fill: .color(.black))]
        let growing = makePage(0x3060A0)
        for layer in [plain, photograph, growing] {
            let rig = try Rig([layer])
            layer.$position.animate(to: Point(x: 100.5, y: 100), Timing(duration: 0.2))
            if layer === growing { layer.$scale.animate(to: 1.3, Timing(duration: 0.2)) }
            try rig.play(frames: 11)
            #expect(rig.mostKept == 0)
        }
    }

    @Test(arguments: 0..<6)
    func aKeptPictureFollowsChangesWithinIt(seed: Int) throws {
        let page = makePage(0x3060A0)
        if seed % 2 == 1 {
            (page.cornerRadius, page.clipsToBounds, page.shadow) = (12, true, Shadow(.color(.white), radius: 3))
        }
        var chaos = DamageTests.Chaos(random: Seeded(seed), layers: page.sublayers)
        let rig = try Rig(
            [page], rotation: seed == 4 ? .clockwise : seed == 5 ? .upsideDown : .upright, spareCores: seed % 3)
        rig.scene.painter.leastSharedSeconds = 0
        for step in 0..<50 {
            page.frame = Rect(x: Double(abs(step * 13 % 300 - 150) - 60), y: Double(step % 7), width: 331, height: 250)
            page.opacity = step % 20 < 10 ? 1 : 0.7
            if step % 3 == 0 { chaos.change() }
            try rig.play(frames: 1)
        }
        #expect(rig.mostKept > 0)
        #expect(rig.scene.painter.workers.count == seed % 3)
    }

    @Test(arguments: Rotation.allCases)
    func threadsPaintTheSameBytes(rotation: Rotation) throws {
        var chaos = DamageTests.Chaos(random: Seeded(rotation.rawValue), layers: [])
        let page = makePage(0x3060A0)
        page.sublayers += (0..<8).map { _ in chaos.makeLayer() }
        let rig = try Rig([page], format: rotation == .upright ? .rgb565 : .rgb888, rotation: rotation, spareCores: 3)
        rig.scene.painter.leastSharedSeconds = 0
        page.$scale.animate(to: 1.4, Timing(duration: 1))
        for _ in 0..<25 {
            chaos.change()
            try rig.play(frames: 1)
        }
        #expect(rig.scene.painter.workers.count == (rotation.isSideways ? 1 : 3))
    }

    @Test func theThreadsMemoryGoesWithAnAnimationsLastFrame() throws {
        let page = makePage(0x3060A0)
        let rig = try Rig([page], spareCores: 1)
        rig.scene.painter.leastSharedSeconds = 0
        page.$scale.animate(to: 1.4, Timing(duration: 0.15))
        try rig.play(frames: 8)
        #expect(rig.mostKept == 0 && !rig.scene.isRested)
        while !rig.scene.isSettled { try rig.play(frames: 1) }
        #expect(rig.scene.isRested)
    }

    @Test func neitherAFirstFrameNorSmallOnesStartAThread() throws {
        let page = makePage(0x3060A0)
        let rig = try Rig([page], spareCores: 3)
        rig.scene.painter.leastSharedSeconds = 0
        page.sublayers[0].$opacity.animate(to: 0, Timing(duration: 0.3))
        try rig.play(frames: 20)
        #expect(rig.scene.painter.workers.count == 0)
    }

    @Test func aPoolDoesEachTaskOnceAndUsesOnlyTheThreadsAskedFor() {
        let pool = WorkerPool()
        // ThreadSanitizer does not see the futex of a Mutex, and would report a race.
        let lock = NSLock()
        for round in 0..<300 {
            var all: [(task: Int, thread: Int)] = []
            _ = pool.share(tasks: round % 11, helpers: round % 4) { task, thread in
                lock.withLock { all.append((task, thread)) }
            }
            #expect(all.map(\.task).sorted() == Array(0..<round % 11))
            #expect(all.allSatisfy { $0.thread <= round % 4 })
        }
    }
}
