import CSystem
import Sheen

/// What the program's arguments ask for. Each result is one line of names and numbers.
enum Command {
    case play(Scene, DisplayKind, frames: Int, warmUp: Int)
    case picture(Scene, DisplayKind, frame: Int, file: String)
    case changes(Scene, DisplayKind, frames: Int)
    case stalls(Scene, DisplayKind, seconds: Int)
    case memcpy(DisplayKind)

    /// Long enough for a page to have gone and come back.
    private static var usualWarmUp: Int { 64 }

    private static var usage: String {
        """
        usage: sheen-screens SCENE DISPLAY FRAMES [WARM-UP]   the mean milliseconds a frame
               sheen-screens picture SCENE DISPLAY FRAME FILE   the display's buffer, as a PNG
               sheen-screens changes SCENE DISPLAY FRAMES   how many frames differ from the one before
               sheen-screens stalls SCENE DISPLAY SECONDS   the median and the worst frame on the real clock
               sheen-screens memcpy DISPLAY   the milliseconds to copy one frame
        scenes: \(Scene.all.map { $0.name }.joined(separator: " "))
        displays: \(DisplayKind.all.map { $0.name }.joined(separator: " "))
        SHEEN_PICTURES names a folder that keeps the generated pictures from one run to the next.
        """
    }

    static func fromArguments() throws(SheenError) -> Command {
        let words = (1..<sheen_argument_count()).map { String(cString: sheen_argument($0)) }
        func number(_ index: Int, atLeast least: Int = 1) throws(SheenError) -> Int {
            guard let value = Int(words[index]), value >= least else {
                throw SheenError("\(words[index]) is not a whole number from \(least) up")
            }
            return value
        }
        switch (words.first ?? "", words.count) {
        case ("picture", 5):
            return try .picture(.named(words[1]), .named(words[2]), frame: number(3, atLeast: 0), file: words[4])
        case ("changes", 4): return try .changes(.named(words[1]), .named(words[2]), frames: number(3))
        case ("stalls", 4): return try .stalls(.named(words[1]), .named(words[2]), seconds: number(3))
        case ("memcpy", 2): return try .memcpy(.named(words[1]))
        case (_, 3), (_, 4):
            let warmUp = words.count == 4 ? try number(3, atLeast: 0) : usualWarmUp
            return try .play(.named(words[0]), .named(words[1]), frames: number(2), warmUp: warmUp)
        default: throw SheenError(usage)
        }
    }

    func run(with pictures: PictureFolder) throws(SheenError) {
        switch self {
        case .play(let scene, let kind, let frames, let warmUp):
            let player = try Player(scene, on: kind, pictures: pictures)
            try player.play(frames: warmUp)
            let stopwatch = Stopwatch()
            let drawn = try player.play(frames: frames)
            let (cpu, wall) = stopwatch.milliseconds(over: frames)
            print("cpu_ms \(cpu.figure) wall_ms \(wall.figure) frames \(drawn)")
        case .picture(let scene, let kind, let frame, let file):
            let player = try Player(scene, on: kind, pictures: pictures)
            try player.play(frames: frame)
            try writeFile(player.display.picture().png(), to: file)
        case .changes(let scene, let kind, let frames):
            print(
                "changed \(try Player(scene, on: kind, pictures: pictures).countChanges(in: frames)) frames \(frames)")
        case .stalls(let scene, let kind, let seconds):
            let times = try FrameTimes(of: scene, on: kind, pictures: pictures, seconds: Double(seconds))
            print(
                "median_ms \(times.median.figure) worst_ms \(times.worst.figure) "
                    + "longest_gap_ms \(times.longestGap.figure) frames \(times.count)")
        case .memcpy(let kind):
            print("cpu_ms \(try kind.millisecondsToCopyAFrame().figure)")
        }
    }
}
