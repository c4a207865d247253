import Sheen
import Testing

@testable import SheenTestSupport

/// That the one flag mirrors everything but text and pictures.
struct MirrorTests {
    func flipped(_ image: Image) -> Image {
        Image(validSize: image.size) { plane in
            for y in 0..<plane.height { for x in 0..<plane.width { plane[x, y] = image[plane.width - 1 - x, y] } }
        }
    }

    @Test func shapesBarsAndControlsAreTheirMirrorImages() throws {
        let bar = ProgressBar()
        bar.shimmers = false
        bar.setValue(0.3)
        let gauge = RingGauge()
        gauge.label.isHidden = true
        gauge.setValue(0.3)
        let card = makeLayer(0, 0, 0, 0, fill: Fill([.white, Color(hex: 0xFF0000)], angle: 90), radius: 6)
        card.shadow = Shadow(.color(.white), radius: 2, offset: Point(x: 5, y: 0))
        let turned = makeLayer(0, 0, 0, 0, fill: card.fill)
        turned.rotationAngle = 20
        let row = Stack(
            .horizontal, spacing: 9, alignment: .center,
            [Toggle(isOn: true), card.sized(width: 50, height: 30), turned.sized(width: 40, height: 9), gauge])
        let kiosk = try Kiosk(
            page: Stack(
                .vertical, spacing: 9, padding: Insets(top: 9, leading: 30), alignment: .start,
                [bar, Slider(value: 0.2), row]))
        let usual = kiosk.picture()
        kiosk.application.layoutDirection = .rightToLeft
        #expect(kiosk.picture().difference(from: usual).largest > 200)
        // The dither goes by the screen, and an edge may round the other way.
        #expect(kiosk.picture().difference(from: flipped(usual)).largest <= 4)
    }

    @Test func textAndPicturesMoveButReadAsBefore() throws {
        let image = try Image(size: PixelSize(width: 20, height: 10)) { x, _ in Color(grey: Double(x) / 19) }
        let view = ImageView(image)
        let label = Label("Left to right", style: TextStyle(alignment: .center))
        let kiosk = try Kiosk(page: Stack(.horizontal, alignment: .start, [view, label.sized(width: 120), Spacer()]))
        let usual = kiosk.picture()
        kiosk.screen.layoutDirection = .rightToLeft
        let mirrored = kiosk.picture()
        #expect(mirrored.cropped(to: PixelRect(x: 380, y: 0, width: 20, height: 10)) == image)
        #expect(
            mirrored.cropped(to: PixelRect(x: 260, y: 0, width: 120, height: 20))
                == usual.cropped(to: PixelRect(x: 20, y: 0, width: 120, height: 20)))
    }

    @Test func touchesAndArrowsFollowThePicture() throws {
        let slider = Slider()
        let buttons = [Button("A"), Button("B"), Button("C")]
        let kiosk = try Kiosk(page: Stack(.vertical, [slider, Stack(.horizontal, buttons)]))
        kiosk.application.layoutDirection = .rightToLeft
        kiosk.tap(Point(x: 2, y: 15))
        #expect(slider.value == 1)
        kiosk.screen.focusedControl = slider
        kiosk.press(.right)
        #expect(slider.value == 0.95)
        kiosk.screen.focusedControl = buttons[1]
        kiosk.press(.left)
        #expect(kiosk.screen.focusedControl === buttons[2])
        #expect(try kiosk.frame(of: buttons[2]).x < kiosk.frame(of: buttons[1]).x)
    }

    @Test(arguments: [
        ("mirrored-sheet", ["sheet Playground --playground", "sync"]), ("mirrored-prompt", ["ask Name", "type Lobby"]),
    ])
    func theSplashAndItsOverlaysAreMirrored(name: String, lines: [String]) throws {
        let stage = try Stage((600, 480)) { $0.showsKeyboard = true }
        stage.screen.layoutDirection = .rightToLeft
        try stage.play(Samples.update + lines)
        try expectGolden(stage.picture(), name)
    }
}
