import Sheen
import SheenDaemon
import SheenSettings
import Testing

@testable import SheenTestSupport

/// Whether the daemon of an initramfs may go on in the real root.
struct OriginTests {
    let folder = try! TemporaryDirectory()
    var logo: String { folder.path + "/our logo.png" }

    func settings(_ flags: [(name: String, value: String)] = [], config: String? = nil) throws -> Settings {
        try Settings(
            flags: [("display", "memory:320x240")] + flags, config: config, on: FakeMachine(), log: Log { _, _ in })
    }

    func origin() throws -> Origin {
        try Files.write([1], to: logo)
        return Origin(files: [try run("stat", "-c", "%s %Y %n", logo).output.trimmed], settings: try settings())
    }

    @Test(arguments: ["echo >>\"$0\"", "touch -d yesterday \"$0\"", "rm \"$0\""])
    func aChangedFileIsNamed(change: String) throws {
        let origin = try origin()
        try run("sh", "-c", #"cp -p "$0" "$0.copy"; mv "$0.copy" "$0""#, logo)
        #expect(origin.change(given: try settings()) == nil, "a copy into an image is no change")
        try run("sh", "-c", change, logo)
        #expect(origin.change(given: try settings()) == logo)
    }

    @Test func aNewSettingsFileOrAnotherLanguageIsAChange() throws {
        #expect(try origin().change(given: settings(config: "/dev/null")) == "the settings")
        #expect(try origin().change(given: settings([("language", "de")])) == "the settings")
    }
}
