import Foundation
import Sheen
import SheenProtocol
import Testing

/// The command lines in the manual's table of recipes.
enum Recipes {
    static func line(for format: ProgressFormat) throws -> String {
        let manual = try String(contentsOfFile: Project.root + "/docs/updates.md", encoding: .utf8)
        let row = try #require(manual.split(separator: "\n").first { $0.hasPrefix("| `\(format)` | `") })
        return row.split(separator: "`")[3].replacingOccurrences(of: "\\|", with: "|")
    }
}

extension Workbench {
    struct Recording {
        let result: Program.Result
        /// All that the script's calls to `sheen` sent.
        let commands: [Command]
        let status: JSON

        var failure: String? { status["failed"].isTrue ? status["message"].string : nil }

        /// The step succeeded, and the bar rose to its end by way of other values.
        func expectSteadyRise(sourceLocation: SourceLocation = #_sourceLocation) {
            let percents = commands.percents
            #expect(result.status == 0, "\(result.errors)", sourceLocation: sourceLocation)
            #expect(failure == nil, "\(result.errors)", sourceLocation: sourceLocation)
            #expect(
                percents == percents.sorted(),
                "\(commands)", sourceLocation: sourceLocation)
            #expect(
                percents.contains { (1...99).contains($0) },
                "\(commands)", sourceLocation: sourceLocation)
            #expect(
                percents.last == 100,
                "\(commands)", sourceLocation: sourceLocation)
        }
    }

    /// A network of its own, in which the script is root on a loopback interface.
    static let loopback = ["unshare", "-rn"]
    /// Starts a web server at `$site` there, for the files in ./www.
    static let webServer = """
        ip link set lo up; export no_proxy=127.0.0.1 site=http://127.0.0.1:8080; mkdir -p www
        socat TCP-LISTEN:8080,bind=127.0.0.1,fork,reuseaddr EXEC:\(Project.root)/Tests/WebServer/respond 2>/dev/null &
        trap 'kill $(jobs -p)' EXIT; until curl -s -o /dev/null $site; do sleep 0.05; done

        """

    /// Runs a script on a fresh update screen, with a recorder between it and the daemon.
    func record(_ script: String, prefix: [String] = []) throws -> Recording {
        try run("sheen mode update; rm -f recorder; : >recorded")
        let recorder = try start("exec socat -r recorded UNIX-LISTEN:recorder,fork UNIX:sheen.sock")
        try run("until socat -u /dev/null UNIX:recorder 2>/dev/null; do sleep 0.02; done")
        let result = try attempt("export SHEEN_SOCKET=$PWD/recorder\n" + script, prefix: prefix)
        try eventually("the recorder's last client") { try run("pgrep -P \(recorder.id) || true") == "" }
        let commands = try read("recorded").split(separator: 0x0A).compactMap { try Command.parse(line: $0) }
        return Recording(result: result, commands: commands, status: try daemon.status())
    }

    /// The lines in the details, once they have been saved with this one among them.
    func details(upTo line: String) throws -> [String] {
        var lines: [String] = []
        try eventually("\(line) in \(lines)") {
            lines = try JSON(parsing: read("sheen.sock.state"))?["state"]["details"].elements.compactMap(\.string) ?? []
            return lines.contains { $0.contains(line) }
        }
        return lines
    }
}
