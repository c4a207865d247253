import SheenProtocol
import Testing

@testable import SheenTestSupport

/// That release files can be made again. It takes a second build, and so is left to `make test-full`.
struct ReleaseMatrixTests {
    @Test func aBuildElsewhereAndLaterGivesTheSameBytes() throws {
        let copy = try TemporaryDirectory()
        let files = ["sheen-\(sheenVersion)-x86_64.tar.gz", "sheen_\(sheenVersion)_amd64.deb"]
        let script = """
            git clone -q "$0" "$1/other"; cd "$0"
            git ls-files -co --exclude-standard | tar -cf - -T - --ignore-failed-read | tar -xf - -C "$1/other"
            cd "$1/other"; umask 077; TZ=Asia/Tokyo LC_ALL=C.UTF-8 make static deb >&2
            """
        try run("sh", "-ec", script, Project.root, copy.path, within: 1800)
        for file in files { try run("cmp", "\(Project.root)/dist/\(file)", "\(copy.path)/other/dist/\(file)") }
    }
}
