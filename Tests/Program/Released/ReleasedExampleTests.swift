import Testing

@testable import SheenTestSupport

/// The programs that the manual and the examples of 0.2.0 showed still compile, and its scripts still run.
struct ReleasedExampleTests {
    static let folder = Release.second.path("examples")

    @Test(arguments: [
        "manual/program.swift", "manual/client.swift", "manual/recipes.swift", "manual/display-recipes.swift",
    ])
    func aProgramCompiles(files: String) throws { try typeCheck(files: files, in: Self.folder) }

    /// At the top level the compiler picks the blocking `alert`, and warns of the example's `await`.
    @Test func theClientCompiles() throws {
        try typeCheck(files: "Library/Sources/Installer/*.swift", in: Self.folder, flags: "")
    }

    @Test(arguments: [("Library/Sources/Kiosk*/*.swift", "KioskScene"), ("Setup/Sources/*/*.swift", "SetupScreen")])
    func aProgramWithAModuleOfItsOwnCompiles(files: String, module: String) throws {
        // The program and its module are compiled as one, so its import of that module is worth a warning.
        try typeCheck(files: files, in: Self.folder, flags: "-module-name \(module)")
    }

    @Test func theUpdateEndsInARebootWithAFullBar() throws {
        let scripts = try StubbedScripts()
        #expect(try scripts.play(Self.folder + "/update.sh") == nil)
        #expect(try scripts.calls.last == "systemctl reboot")
        #expect(try !scripts.bench.daemon.status()["failed"].isTrue)
    }

    @Test func theInstallerEndsInSuccess() throws {
        let scripts = try StubbedScripts()
        #expect(try scripts.play(Self.folder + "/installer.sh") == nil)
        #expect(try scripts.bench.daemon.status()["done"].isTrue)
    }
}
