import Sheen
import SheenDaemon
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// How a boot moves the bar.
struct BootProgressTests {
    @Test func bootProgressNeverGoesBackAndCountsOnlyInABoot() throws {
        let stage = try Stage((320, 240))
        try stage.play("progress 30 --boot", "progress 20 --boot")
        #expect(stage.status["progress"].text == "30")
        #expect(try stage.send("mode update").refusal == nil)
        #expect(try stage.send("progress 50 --boot").refusal?.code == .unavailable)
        #expect(stage.status["progress"].text == "0")
    }

    @Test func withNothingToGoByTheBarStillRisesAndNeverFills() {
        var estimate = BootEstimate()
        #expect([0, 8, 24].map { estimate.fraction(after: $0, jobsDone: nil) } == [0, 0.5, 0.75])
        #expect(estimate.fraction(after: 3600, jobsDone: nil) < 1)
    }

    @Test func aTimedBootMovesEvenlyAndNeverFillsEarly() {
        var first = BootEstimate()
        var second = BootEstimate()
        #expect([0.5, 0.2, 0.7].map { first.fraction(after: 1, jobsDone: $0) } == [0.5, 0.5, 0.7])
        second.load(first.saved(afterBootOf: 20))
        #expect([5, 10, 15].map { second.fraction(after: $0, jobsDone: 0.9) } == [0.25, 0.5, 0.75])
        #expect((0.99..<1).contains(second.fraction(after: 600, jobsDone: 0.9)))
        #expect(second.fraction(after: 601, jobsDone: 1) == 1)
        #expect(String(utf8: second.saved(afterBootOf: 600)) == "{\"version\":1,\"seconds\":25}\n")
    }

    @Test func systemdsBootIsReadFromItsLinks() throws {
        let machine = try FakeMachine()
        for unit in ["a.service", "b.mount", "skipped.service", "x.target"] {
            machine.texts["/lib/systemd/system/sysinit.target.wants/" + unit] = ""
        }
        machine.texts["/etc/systemd/system/multi-user.target.wants/kiosk.service"] = ""
        let units = SystemdUnits(on: machine)
        #expect(units.poll(countingJobs: true) == BootReport())
        let reports = ["a.service", "b.mount", "dbus.service", "kiosk.service"].map { unit in
            machine.texts["/run/systemd/units/invocation:a.service"] = nil
            machine.texts["/run/systemd/units/invocation:" + unit] = ""
            return units.poll(countingJobs: true)
        }
        #expect(reports.map(\.jobsDone) == [0.15, 0.3, 0.6, 0.8])
        #expect(reports.map(\.lines) == [["a.service"], ["b.mount"], ["dbus.service"], ["kiosk.service"]])
    }
}
