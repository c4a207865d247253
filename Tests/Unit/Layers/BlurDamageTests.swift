import Sheen
import Testing

@testable import SheenLayers
@testable import SheenTestSupport

/// That a blur follows its backdrop from frame to frame, and does no more work than that takes.
struct BlurDamageTests {
    let blurs = BackdropBlurTests()

    /// The scene's layers, painted from new drawings by the baseline kernels, so that no blur is an old one.
    func freshPicture(of scene: Scene) throws -> Image {
        let (painter, drawing) = (Painter(screen: scene.size), Drawing(of: scene.root))
        painter.kernels = .baseline
        _ = DrawingUpdater(painter: painter)
            .update(drawing, of: scene.root, size: scene.size, scale: scene.scale, redrawsAll: false)
        return try painter.picture(of: drawing, size: scene.size)
    }

    /// Plays a frame, which the rig compares with a whole one, and compares that with a fresh one.
    func play(_ rig: LargeFrameTests.Rig, step: Int) throws {
        try rig.play(frames: 1)
        try #require(try rig.scene.picture() == freshPicture(of: rig.scene), "step \(step)")
    }

    @Test(arguments: 0..<16)
    func framesThatAreMendedEqualFreshOnes(seed: Int) throws {
        var chaos = DamageTests.Chaos(random: Seeded(700 + seed), layers: [])
        let layers = (0..<4).map { _ in chaos.makeLayer() }
        let sigmas: [Double] = [0, 1, 2.5, 4, 7, 13, 40]
        for layer in layers.dropFirst() {
            (layer.backdropBlur, layer.fill) = (chaos.random.pick(sigmas), .color(Color(grey: 1, alpha: 0.2)))
        }
        let rig = try LargeFrameTests.Rig(
            [blurs.makeBackdrop()] + layers, format: seed % 3 == 0 ? .rgb565 : .xrgb8888,
            rotation: Rotation.allCases[seed % 4], spareCores: seed % 3)
        (rig.scene.scale, rig.scene.painter.leastSharedSeconds) = (1.7, 0)
        for step in 0..<60 {
            for _ in 0..<chaos.random.int(1...3) { chaos.change() }
            if chaos.random.chance(0.3) { chaos.random.pick(chaos.layers).backdropBlur = chaos.random.pick(sigmas) }
            try play(rig, step: step)
        }
    }

    @Test(arguments: [Rotation.upright, .clockwise])
    func aKeptPictureFollowsABlurWithinIt(rotation: Rotation) throws {
        let page = LargeFrameTests().makePage(0x3060A0)
        page.frame.x = 40
        page.sublayers.append(blurs.makeGlass(0, 60, 50, 50, sigma: 8))
        // The glass sees it beyond the page's edge.
        let spot = makeLayer(25, 60, 12, 30, fill: .color(.white))
        let rig = try LargeFrameTests.Rig([spot, page], rotation: rotation)
        for step in 0..<30 {
            page.opacity = 1 - Double(step) / 60
            if step < 20 { spot.position.y += 1 } else { page.position.x -= 7 }
            try play(rig, step: step)
        }
        #expect(rig.mostKept > 0)
    }

    @Test func threadsShareALargeBackdrop() throws {
        let page = LargeFrameTests().makePage(0x3060A0)
        let rig = try LargeFrameTests.Rig([page, blurs.makeGlass(0, 0, 331, 250, sigma: 13)], spareCores: 3)
        rig.scene.painter.leastSharedSeconds = 0
        for step in 0..<12 {
            page.position.x += 3
            try play(rig, step: step)
        }
        #expect(rig.scene.painter.workers.count == 3)
    }

    @Test(arguments: [2.0, 4, 8])
    func aChangeNearItSpreadsByItsReach(sigma: Double) throws {
        let spot = makeLayer(44, 64, 4, 8, fill: .color(.white))
        let scene = Scene(203, 141, spot, blurs.makeGlass(48, 0, 150, 141, sigma: sigma))
        let before = try scene.picture(at: 0)
        spot.fill = .color(.black)
        let damage = scene.update(at: 1).bounds
        #expect(try scene.picture()[49, 68] != before[49, 68])
        #expect(damage.maxX >= 48 + Int(2 * sigma) && damage.maxX <= 48 + Int(4 * sigma))
    }

    @Test(arguments: [false, true])
    func aChangeInFrontOfItOrFarFromItBlursNothing(isSublayer: Bool) throws {
        let glass = blurs.makeGlass(0, 0, 120, 141, sigma: 8)
        let (front, far) = (
            makeLayer(50, 50, 9, 9, fill: .color(.white)), makeLayer(190, 9, 9, 9, fill: .color(.white))
        )
        let scene = Scene(203, 141, blurs.makeBackdrop(), far, glass)
        (isSublayer ? glass : scene.root).sublayers.append(front)
        scene.update(at: 0)
        #expect(scene.update(at: 1).isEmpty && scene.nextFrame == nil)
        for layer in [front, far] {
            layer.fill = .color(.black)
            #expect(Array(scene.update(at: 2)) == [layer.frame.pixels])
        }
    }
}
