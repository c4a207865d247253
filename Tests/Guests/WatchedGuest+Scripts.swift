import Sheen
import Testing

@testable import SheenTestSupport

// A boot through the scripts in Tests/InitFiles, which wait for the test at each step.
extension WatchedGuest {
    func awaitStep(_ name: String) throws {
        try watch(until: "step \(name)") { try run("ls /run").contains("at-" + name) }
    }

    /// Each script must leave the bar longer than the last did, on a screen that shows nothing but the splash.
    func expectRisingBar(sourceLocation: SourceLocation = #_sourceLocation) throws {
        try awaitStep("a")
        try watch(until: "the splash") { sights.last == .splash }
        var lengths: [Int] = []
        for (step, next) in [("a", "b"), ("b", "c")] {
            try run("sleep 1; sheen sync")
            try watch(until: "a picture") { true }
            lengths.append(fills.last!)
            try run("touch /run/past-\(step)")
            try awaitStep(next)
            try watch(until: "a bar that is longer than \(lengths)") { fills.last! > lengths.last! + 4 }
        }
        #expect(Array(sights.drop { $0 != .splash }) == [.splash], sourceLocation: sourceLocation)
    }

    func expectHandOverToTheKiosk(sourceLocation: SourceLocation = #_sourceLocation) throws {
        forget()
        try run("touch /run/past-c")
        try watch(until: .kiosk)
        #expect(sights == [.splash, .kiosk], sourceLocation: sourceLocation)
        try eventually("the end of Sheen's processes") { try run("pidof sheen; true") == "" }
        let timing = try run("cat /var/lib/sheen/boot-timing")
        #expect(timing.contains("seconds"), sourceLocation: sourceLocation)
    }

    func expectLastScreen(
        _ mode: String, after command: String, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        forget()
        try run("(sleep 1; \(command)) >/dev/null 2>&1 &")
        try watch(until: .splash)
        let shown = try guest.status()["mode"].string
        #expect(shown == mode, sourceLocation: sourceLocation)
        let complaints = try run("dmesg -r | grep '^<2[4-8]>.*sheen'; true")
        #expect(complaints == "", sourceLocation: sourceLocation)
        try run("(sleep 1; touch /run/past-stop) &")
        try watchUntilItHasStopped()
        #expect(!sights.contains(.console), "\(sights)", sourceLocation: sourceLocation)
        note(command)
    }
}
