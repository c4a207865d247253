import Sheen
import SheenScenes

/// `sheen-frames NAME prepare|play`, for counting instructions: what `play` adds to `prepare` is the work alone.
///
/// It prints how many frames that was. Everything has been drawn once before, as it has in a running daemon.
enum Work {
    private static var tablet: PixelSize { PixelSize(width: 1280, height: 800) }
    private static var television: PixelSize { PixelSize(width: 1920, height: 1080) }
    private static var smallPanel: PixelSize { PixelSize(width: 800, height: 480) }

    static func main() {
        let words = ThisProcess.rawArguments.dropFirst().map { String(utf8: $0) }
        do throws(SheenError) {
            guard words.count == 2 else { throw SheenError("the arguments are a name, and prepare or play") }
            let work = try prepare(words[0])
            print(words[1] == "play" ? try work() : 0)
        } catch {
            print("sheen-frames: \(error.description)")
            ThisProcess.exit(1)
        }
    }

    private static func prepare(_ name: String) throws(SheenError) -> () throws(SheenError) -> Int {
        switch name {
        case "pulse": try prepare(.pulse, on: Panel(tablet))
        case "bar": try prepare(.bar, on: Panel(television))
        case "alert": try prepare(.alert, on: Panel(television))
        case "alert-turned": try prepare(.alert, on: Panel(television, rotation: .clockwise))
        case "alert-rgb565": try prepare(.alert, on: Panel(smallPanel, format: .rgb565))
        case "short-list": try prepareList(rows: 20)
        case "long-list": try prepareList(rows: 10_000)
        case "screenshot": try prepareScreenshot(of: Panel(tablet))
        default: throw SheenError("there is no work called \(name.excerpt)")
        }
    }

    private static func prepare(_ motion: Motion, on panel: Panel) throws(SheenError) -> () throws(SheenError) -> Int {
        try panel.play(motion.setUp)
        try panel.play(motion)
        try panel.play(motion.setUp)
        return { () throws(SheenError) in try panel.play(motion) }
    }

    private static func prepareList(rows: Int) throws(SheenError) -> () throws(SheenError) -> Int {
        let list = try ScrolledList(rows: rows, on: smallPanel)
        list.drag()
        return { list.drag() }
    }

    private static func prepareScreenshot(of panel: Panel) throws(SheenError) -> () throws(SheenError) -> Int {
        try panel.play(Motion.alert.setUp)
        return { () throws(SheenError) in
            try panel.play(["screenshot"])
            return 1
        }
    }
}
