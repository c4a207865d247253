@testable import SheenTestSupport

/// The example package, with Sheen as others get it: by a git URL, and with no checkout in sight.
struct OutsiderPackage {
    let directory: TemporaryDirectory
    var path: String { directory.path + "/app" }

    init() throws {
        directory = try TemporaryDirectory()
        let setUp = """
            mkdir "$1/sheen"; cd "$0"; git ls-files -co --exclude-standard -z | xargs -0 cp -P --parents -t "$1/sheen"
            cd "$1/sheen"; git init -qb main; git add -A; git -c user.name=Test -c user.email=test@localhost commit -qm Snapshot
            cp -r Examples/Library "$1/app"
            """
        try run("sh", "-ec", setUp, Project.root, directory.path)
    }

    /// Runs a shell command in the package's folder.
    func build(with command: String) throws {
        let url = "file://\(directory.path)/sheen"
        try run("env", "-C", path, "SHEEN_URL=\(url)", "sh", "-ec", "\(command) >&2", within: 1800)
    }
}
