import Sheen
import Testing

@testable import SheenTestSupport

/// The example scripts, with each command that they run failing in turn.
struct ExampleScriptTests {
    /// Stands in front of every program. It records the call, fails the one that is numbered $FAULT, and plays the person.
    static let stub = """
        #!/bin/sh
        call="${0##*/} $*"
        echo "${call%%--item*}" | head -n 1 >>calls
        if [ "$(wc -l <calls)" = "$FAULT" ]; then
            echo "$call" >faulty
            [ "$SIGNAL" = none ] || kill -s "$SIGNAL" "$(cat script)"
            exit 1
        fi
        case $call in
        'sheen choose Language'*) echo English ;;
        'sheen choose'*) head -n 1 ;;
        'sheen ask'*PIN*) echo 2468 ;;
        'sheen ask'*) echo Grüße ;;
        'sheen alert'*) exit "$ANSWER" ;;
        sheen*) exec "$SHEEN" "$@" ;;
        download* | install-image*) echo 100 ;;
        esac
        """

    let bench: Workbench

    init() throws {
        bench = try Workbench()
        try bench.daemon.directory.write(Self.stub.utf8, to: "stub")
        try bench.run(
            "chmod +x stub; mkdir bin; for name in sheen systemctl sleep download install-image; do ln stub bin/$name; done"
        )
    }

    /// Gives the call that has failed, or nil if the script made too few for that.
    private func play(_ script: String, failing number: Int, signal: String = "none", answer: Int = 0) throws -> String?
    {
        let failed = try bench.run(
            """
            sheen mode boot; : >calls; : >faulty
            SHEEN=$(command -v sheen) PATH=$PWD/bin:$PATH FAULT=\(number) SIGNAL=\(signal) ANSWER=\(answer) \\
                sh -c 'echo $$ >script; exec "$0"' \(Project.root)/Examples/\(script) >/dev/null 2>&1 || true
            cat faulty
            """)
        try eventually("an ending after \(failed)") {
            let status = try bench.daemon.status()
            return status["mode"].string == "boot" || status["failed"].isTrue || status["done"].isTrue
                || status["title"].string == "" && status["progress"].number == 100
        }
        return failed.isEmpty ? nil : failed
    }

    @Test(arguments: [("none", 0), ("none", 1), ("TERM", 0)])
    func theUpdateEndsInTheKioskOrARebootAndClaimsNoMoreThanItDid(signal: String, answer: Int) throws {
        var number = 1
        while let failed = try play("update.sh", failing: number, signal: signal, answer: answer) {
            let calls = try bench.run("cat calls").split(separator: "\n")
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
        while let failed = try play("installer.sh", failing: number) {
            let hasFinished =
                try bench.run("tail -n 1 calls").hasPrefix("sheen done") && !failed.hasPrefix("sheen done")
            #expect(try bench.daemon.status()["failed"].isTrue || hasFinished || number == 1, "after \(failed)")
            number += 1
        }
        #expect(number > 60)
        #expect(try bench.daemon.status()["done"].isTrue)
    }
}
