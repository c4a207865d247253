import Sheen
import Testing

@testable import SheenTestSupport

/// The example scripts, with each command that they run failing in turn.
struct ExampleScriptTests {
    let scripts: StubbedScripts

    var bench: Workbench { scripts.bench }

    init() throws { scripts = try StubbedScripts() }

    @Test(arguments: [("none", 0), ("none", 1), ("TERM", 0)])
    func theUpdateEndsInTheKioskOrARebootAndClaimsNoMoreThanItDid(signal: String, answer: Int) throws {
        var number = 1
        while let failed = try scripts.play(
            Project.root + "/Examples/update.sh", failing: number, signal: signal, answer: answer)
        {
            let calls = try scripts.calls
            let isRebooting = calls.last == "systemctl reboot" && failed.trimmed != "systemctl reboot"
            #expect(calls.last == "systemctl restart kiosk.service" || isRebooting, "after \(failed): \(calls)")
            let isInstalled = calls.prefix(number - 1).contains { $0.hasPrefix("install-image") }
            #expect(try isInstalled || !bench.daemon.status()["done"].isTrue, "after \(failed)")
            number += 1
        }
        #expect(number > 12)
        #expect(try bench.daemon.status()["done"].isTrue)
    }

    @Test func theInstallerEndsWithItsResult() throws {
        var number = 1
        while let failed = try scripts.play(Project.root + "/Examples/installer.sh", failing: number) {
            let hasFinished =
                try bench.run("tail -n 1 calls").hasPrefix("sheen done") && !failed.hasPrefix("sheen done")
            #expect(try bench.daemon.status()["failed"].isTrue || hasFinished || number == 1, "after \(failed)")
            number += 1
        }
        #expect(number > 60)
        #expect(try bench.daemon.status()["done"].isTrue)
    }
}
