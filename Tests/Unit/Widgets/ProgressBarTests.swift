import Sheen
import Testing

@testable import SheenTestSupport

struct ProgressBarTests {
    let bar = ProgressBar(theme: .classic)
    let scene = Scene(343, 26)

    init() { scene.root.sublayers = [bar] }

    @Test func valuesAreClampedAndCompleteOnce() {
        var completions = 0
        bar.setValue(7) { _ in completions += 1 }
        for time in [0, 0.5] { scene.update(at: time) }
        #expect(bar.value == 1)
        #expect(abs(bar.shownValue - 0.5) < 1e-6)
        for time in [1.0, 2] { scene.update(at: time) }
        bar.setValue(.nan, duration: 0)
        #expect(completions == 1)
        #expect(bar.shownValue == 0)
    }

    @Test func aStreamOfValuesMovesItSmoothly() {
        var shown: [Double] = []
        for frame in 0..<360 {
            if frame < 240 { bar.setValue(Double(frame + 1) / 300) }
            scene.update(at: Double(frame) / 60)
            shown.append(bar.shownValue)
        }
        let steps = zip(shown.dropFirst(), shown).map(-)
        #expect(steps.allSatisfy { $0 >= 0 }, "it never goes back or overshoots")
        #expect(shown.max() == 0.8, "it never goes back or overshoots")
        #expect(steps[150..<235].allSatisfy { abs($0 * 300 - 1) < 0.1 }, "it keeps up with the stream")
        #expect(zip(steps.dropFirst(), steps).allSatisfy { abs($0 - $1) * 300 < 0.15 }, "its speed never jumps")
    }

    @Test func itsPropertiesReachThePixels() throws {
        bar.shimmers = false
        bar.progressColor = Color(hex: 0x00A000)
        bar.cornerRadius = 0
        bar.borderWidth = 8
        bar.borderColors = [Color(hex: 0xFF0000)]
        #expect(try scene.picture(at: 0)[10, 14].channels[2] > 200, "0 is empty")
        bar.setValue(0.5, duration: 0)
        let picture = try scene.picture(at: 1)
        #expect(picture[0, 0] == 0xFFFF_0000)
        #expect(picture[3, 13] == 0xFFFF_0000)
        #expect(picture[166, 14].channels[2] == 0)
        #expect(picture[166, 14].channels[1] > 140)
        #expect(picture[168, 14].channels[2] > 200)
        #expect(scene.nextFrame == nil)
    }

    @Test func theShimmerSleepsBetweenSweeps() {
        bar.setValue(1, duration: 0)
        for time in [0.0, 2] { scene.update(at: time) }
        #expect(abs(scene.nextFrame! - 4.5) < 1e-6)
        #expect(scene.update(at: 4).isEmpty)
        #expect(!scene.update(at: 5).isEmpty)
    }
}
