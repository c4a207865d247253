import Sheen
import Testing

@testable import SheenTestSupport

/// Runs an example script against a real daemon, with a stub in place of each tool and of the person.
struct StubbedScripts {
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
        'sheen alert Erase'*) [ "$ANSWER" != 0 ] || echo Erase; exit "$ANSWER" ;;
        'sheen alert'*'Try again'*) [ "$ANSWER" != 0 ] || echo 'Try again'; exit "$ANSWER" ;;
        'sheen alert'*) exit "$ANSWER" ;;
        sheen*) exec "$SHEEN" "$@" ;;
        download* | install-image*) echo 100 ;;
        esac
        """

    let bench: Workbench

    var calls: [Substring] { get throws { try bench.run("cat calls").split(separator: "\n") } }

    init() throws {
        bench = try Workbench()
        try bench.daemon.directory.write(Self.stub.utf8, to: "stub")
        try bench.run(
            "chmod +x stub; mkdir bin; for name in sheen systemctl sleep download install-image; do ln stub bin/$name; done"
        )
    }

    /// Gives the call that has failed, or nil if the script made too few for that.
    func play(_ script: String, failing number: Int = 0, signal: String = "none", answer: Int = 0) throws -> String? {
        let failed = try bench.run(
            """
            sheen mode boot; : >calls; : >faulty
            SHEEN=$(command -v sheen) PATH=$PWD/bin:$PATH FAULT=\(number) SIGNAL=\(signal) ANSWER=\(answer) \\
                sh -c 'echo $$ >script; exec "$0"' \(script) >/dev/null 2>&1 || true
            cat faulty
            """)
        try eventually("an ending after \(failed)") {
            let status = try bench.daemon.status()
            return status["mode"].string == "boot" || status["failed"].isTrue || status["done"].isTrue
                || status["title"].string == "" && status["progress"].number == 100
        }
        return failed.isEmpty ? nil : failed
    }
}
