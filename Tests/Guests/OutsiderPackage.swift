@testable import SheenTestSupport

/// The example package, with Sheen as others get it: by a git URL, and with no checkout in sight.
struct OutsiderPackage {
    let directory: TemporaryDirectory
    var path: String { directory.path + "/app" }
    /// The manual's command, in the checkout that SwiftPM makes.
    static let buildDevice = ".build/checkouts/sheen/Scripts/build-device"

    init() throws {
        directory = try TemporaryDirectory()
        let setUp = """
            mkdir "$1/sheen"; cd "$0"; git ls-files -co --exclude-standard -z | xargs -0 cp -P --parents -t "$1/sheen"
            cd "$1/sheen"; git init -qb main; git add -A; git -c user.name=Test -c user.email=test@localhost commit -qm Snapshot
            cp -r Examples/Library "$1/app"
            """
        try run("sh", "-ec", setUp, Project.root, directory.path)
    }

    /// Runs a shell command in the package's folder, and gives all that it printed.
    @discardableResult
    func build(with command: String) throws -> String {
        let url = "file://\(directory.path)/sheen"
        return try run("env", "-C", path, "SHEEN_URL=\(url)", "sh", "-ec", "exec 2>&1; \(command)", within: 1800).output
    }

    func write(_ text: String, to name: String) throws { try directory.write(text.utf8, to: "app/" + name) }

    /// Runs a static program for arm64 in a root that has nothing but it, the emulator and those files.
    func runAlone(_ product: String, with files: String...) throws -> String {
        try build(
            with: """
                mkdir root; cp dist/arm64/\(product)-static \(files.map { "'\($0)'" }.joined(separator: " ")) root
                cp "$(command -v qemu-aarch64-static)" root
                unshare -r -R root /qemu-aarch64-static -cpu cortex-a53 /\(product)-static
                """)
    }
}
