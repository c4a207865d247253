import Foundation
import Sheen
import SheenSettings
import Testing

@testable import SheenTestSupport

struct SettingsTests {
    func read(_ bytes: some Sequence<UInt8>) throws -> (settings: Settings, problems: [String]) {
        let directory = try TemporaryDirectory()
        var settings = Settings()
        let problems = settings.read(try directory.write(bytes, to: "sheen.conf"))
        return (settings, problems.map { $0.replacingOccurrences(of: directory.path + "/", with: "") })
    }

    static let messy =
        "\u{FEFF}; Kiosk\r\n[Sheen]\r\n\tROTATE\t=\t\"90\"  # left\r\n[sheen]\r\nScale=1,5 ; big\r\nDetails = Off\r\nTouch_Rotate = '180'\r\nmode=1280X800@60"

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func filesReadAlikeHoweverTheyWereSaved(encoding: String.Encoding) throws {
        let (settings, problems) = try read(Self.messy.data(using: encoding)!)
        let options = try settings.applicationOptions()
        #expect(problems == [])
        #expect(!settings.allowsDetails)
        #expect(options.scale == 1.5)
        #expect(options.displays.rotation == .clockwise)
        #expect(options.calibration.rotation == .upsideDown)
        #expect(options.displays.mode == .init(size: PixelSize(width: 1280, height: 800), refreshRate: 60))
    }

    @Test func mistakesNameTheirLineAndTheRestStillCounts() throws {
        let (settings, problems) = try read("rotate = 45\nconector = DSI-1\nhello\ntheme = classic\n".utf8)
        #expect(settings.theme == "classic")
        #expect(
            problems == [
                "sheen.conf:1: rotate must be 0, 90, 180, 270 or auto, not \"45\"",
                "sheen.conf:2: there is no setting \"conector\"; did you mean connector?",
                "sheen.conf:3: \"hello\" is not of the form key = value",
            ])
    }

    @Test func brightnessAndDelaysMayHaveTheirUnits() throws {
        let (settings, problems) = try read("brightness = 62,5 %\ndim-after = 1\nblank-after = 90s".utf8)
        #expect(problems == [])
        #expect(try settings.applicationOptions().displays.brightness == 62.5)
        #expect(settings.idleDelays == .init(dim: 1, blank: 90))
        #expect(try read("dim-after = 9\ndim-after = never\nblank-after = 0".utf8).settings.idleDelays == .init())
        #expect(
            try read("brightness = 0.8\nblank-after = 5 min".utf8).problems == [
                "sheen.conf:1: brightness must be a percentage from 1 to 100, or auto, not \"0.8\"",
                "sheen.conf:2: blank-after must be a number of seconds, or never, not \"5 min\"",
            ])
    }

    @Test func flagsBeatTheKernelCommandLineWhichBeatsTheFile() throws {
        let directory = try TemporaryDirectory()
        let machine = try FakeMachine()
        let log = RecordedLog()
        let config = try directory.write("rotate=90\nscale=2\ntheme=classic".utf8, to: "sheen.conf")
        machine.texts["/proc/cmdline"] =
            "quiet sheen.rotate=180 sheen.scale=3 sheen.calibration=0,1,0,-1,0,1 sheen.mode=big"
        let settings = try Settings(flags: [("scale", "4")], config: config, on: machine, log: log.log)
        let options = try settings.applicationOptions()
        #expect(settings.theme == "classic")
        #expect(options.displays.rotation == .upsideDown)
        #expect(options.scale == 4)
        #expect(options.calibration == Calibration(matrix: [0, 1, 0, -1, 0, 1]))
        #expect(log.problems.count == 1)

        let inMemory = try Settings(flags: [("display", "memory:8x8")], config: nil, on: machine, log: log.log)
        #expect(try inMemory.applicationOptions().scale == nil, "a memory display reads nothing of the system's")
    }
}
