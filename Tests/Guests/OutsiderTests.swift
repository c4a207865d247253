import Sheen
import SheenClient
import Testing

@testable import SheenTestSupport

struct OutsiderTests {
    @Test func theExamplesBuildAndRunInAnotherPackage() throws {
        let package = try OutsiderPackage()
        // Optimising and debugging information would take most of the time.
        try package.build(with: "swift test -Xswiftc -Onone -debug-info-format none")

        let daemon = try RunningDaemon()
        let installer = try Program(
            [package.path + "/.build/debug/Installer"], environment: ["SHEEN_SOCKET": daemon.socket])
        for (title, keys) in [("Install now?", "key enter"), ("Done", "key down\nkey enter")] {
            try eventually(title) { try daemon.status()["overlays"].elements.first?["title"].string == title }
            try daemon.connect().ask(keys)
        }
        #expect(try installer.finish().output == "Later\n")
        #expect(try daemon.status()["progress"].number == 100)
    }
}
