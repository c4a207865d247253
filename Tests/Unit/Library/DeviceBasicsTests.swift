import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// What an application on a device has in place of Foundation.
struct DeviceBasicsTests {
    @Test(
        arguments: [
            (1.25, 1, "1.3"), (-0.04, 1, "0.0"), (-7.5, 2, "-7.50"), (999.999, 2, "1000.00"), (42, 0, "42"),
            (.nan, 1, "–"), (1e300, 0, "–"),
        ] as [(Double, Int, String)])
    func numbersAreWritten(number: Double, decimals: Int, text: String) {
        #expect(number.text(decimals: decimals) == text)
        #expect(number.text(decimals: decimals, in: Language("de")) == text.replacingOccurrences(of: ".", with: ","))
    }

    @Test(
        arguments: [
            ("42", 42), (" -4.5 ", -4.5), ("42,5", 42.5), ("", nil), ("1.2.3", nil), ("nan", nil), ("12 kW", nil),
        ] as [(String, Double?)])
    func numbersAreRead(text: String, number: Double?) { #expect(Double(reading: text) == number) }

    @Test func aDayIsClampedToItsMonth() {
        #expect([1900, 2000, 2027, 2028].map { CalendarDay(year: $0, month: 2, day: 31).day } == [28, 29, 28, 29])
    }

    @Test func theRealClockIsTheMachines() throws {
        let loop = try EventLoop()
        func machines() throws -> String { try run("date", "+%F %H:%M").output.trimmingCharacters(in: .newlines) }
        let (before, own, after) = (try machines(), "\(loop.today) \(loop.timeOfDay)", try machines())
        #expect(own == before || own == after)
    }

    @Test func theTimeOnAScreenCostsOneFrameAMinute() throws {
        var shows = true
        let kiosk = try Kiosk.showing { if shows { Now { time, day in Text("\(day) \(time)") } } }
        #expect(kiosk.labels == ["2030-01-01 09:41"])
        let frames = kiosk.screen.frameCount
        kiosk.application.power = .dimmed
        kiosk.application.run(for: 20 * 60)
        #expect(kiosk.screen.frameCount == frames + 21 && kiosk.labels == ["2030-01-01 10:01"])
        shows = false
        kiosk.application.run(for: 61)
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func aDimmedScreenWakesAtATouchThatPressesNothing() throws {
        var presses = 0
        let kiosk = try Kiosk.showing { Action("Open", role: .prominent) { presses += 1 } }
        func tap() {
            for phase in [TouchPhase.began, .ended] {
                kiosk.display.events?.send(.touch(phase, at: Point(x: 240, y: 160)))
            }
        }
        let bright = kiosk.picture()
        kiosk.application.dimsAfter = 30
        kiosk.application.run(for: 20)
        tap()
        kiosk.application.run(for: 20)
        #expect(kiosk.application.power == .on && presses == 1)
        kiosk.application.run(for: 11)
        #expect(kiosk.application.power == .dimmed && kiosk.picture() != bright)
        tap()
        #expect(kiosk.picture() == bright && presses == 1)
    }

    @Test func linesAreSavedAndReadBack() throws {
        let folder = try TemporaryDirectory()
        let path = folder.path + "/settings"
        #expect(try Storage.lines(at: path) == nil)
        for lines in [["a 1", "", "größe 2"], [], [""]] {
            try Storage.save(lines, to: path)
            #expect(try Storage.lines(at: path) == lines)
        }
        #expect(Files.names(in: folder.path) == ["settings"])
        #expect(try Storage.lines(at: folder.write("\u{FEFF}a\r\nb".utf8, to: "windows")) == ["a", "b"])
    }

    @Test func whatCannotBeSavedOrReadIsNamedAndLosesNothing() throws {
        let folder = try TemporaryDirectory()
        let path = try folder.write("old\n".utf8, to: "settings")
        func problem(_ body: () throws -> Void) -> String {
            #expect(throws: SheenError.self, performing: body)?.description ?? ""
        }
        #expect(problem { try Storage.save(["two\nlines"], to: path) }.contains("line break"))
        #expect(problem { try Storage.save(["a"], to: folder.path + "/no/file") }.contains("/no/file"))
        #expect(
            problem { _ = try Storage.lines(at: folder.write([0x61, 0xE4], to: "latin")) }.contains(
                "latin:1: this line is not UTF-8"))
        #expect(try Storage.lines(at: path) == ["old"])
    }
}
