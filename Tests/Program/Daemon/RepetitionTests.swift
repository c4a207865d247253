import Sheen
import Testing

@testable import SheenTestSupport

/// The soak of the device's own program, whose runtime frees memory differently from that of the unit tests.
struct RepetitionTests {
    @Test(arguments: [
        ["language de", "language en"], ["theme light", "theme default"], ["hide", "resume"], ["release", "resume"],
        ["theme /no/such/theme.ini", "theme " + ThemeFolder.example],
    ])
    func aSwitchKeepsNoMemoryAndNoDescriptor(lines: [String]) throws {
        let daemon = try RunningDaemon("--display", "memory:160x100")
        let wire = try daemon.connect()
        func held(after rounds: Int) throws -> (kibibytes: Int, descriptors: Int) {
            for _ in 0..<rounds { for line in lines { try wire.ask(line) } }
            // The last change of state is saved by a helper, which takes descriptors while it lasts.
            try daemon.awaitEndOfWatching()
            try wire.ask("sync")
            let memory = try run("awk", "/^RssAnon/ { print $2 }", "/proc/\(daemon.process.id)/status").output
            return (try #require(Int(memory.trimmed)), descriptorCount(of: daemon.process.id))
        }
        let before = try held(after: 100)
        let after = try held(after: 600)
        #expect(after.kibibytes - before.kibibytes < 400)
        #expect(after.descriptors == before.descriptors)
    }
}
