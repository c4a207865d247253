import Sheen
import SheenFuzzing
import Testing

@testable import SheenTestSupport

/// The fuzz targets, on their seeds and on a few seeded mutations of those.
struct FuzzTests {
    @Test func noInputTraps() async {
        await #expect(processExitsWith: .success) {
            var random = Seeded(11)
            for target in FuzzTarget.allCases {
                let seeds = target.seeds
                for round in 0..<seeds.count + (target.isSlow ? 25 : 400) {
                    var bytes = seeds[round % seeds.count]
                    for _ in 0..<(round < seeds.count ? 0 : 3) {
                        bytes[random.int(0...bytes.count - 1)] = random.byte()
                    }
                    target.run(bytes)
                }
            }
        }
    }

    /// From a seed that is refused, a fuzzer would hardly get past the first check.
    @Test func theSeedsOfFilesAreSound() {
        #expect(FuzzTarget.pictures.seeds.map(FuzzedFiles.decodePicture) == Array(repeating: true, count: 8))
        #expect(FuzzTarget.drawings.seeds.map(FuzzedFiles.reviewDrawing) == [true])
        #expect(FuzzTarget.fonts.seeds.map(FuzzedFiles.setText) == [true])
        #expect(FuzzTarget.imports.seeds.map(FuzzedFiles.importTheme) == [true, true])
    }
}

extension FuzzTarget {
    /// These cost far more for each input than those that only parse.
    fileprivate var isSlow: Bool {
        [.sequences, .themes, .state, .passwords, .uevents, .evdev, .bgrt, .pipe, .fonts, .imports, .events].contains(
            self)
    }
}
