import Sheen
import Testing

@testable import SheenTestSupport

/// Debian's `plymouth` and Sheen under that name make the same calls, and must have the same status, output and effect.
struct PlymouthClientTests {
    static let numbers = [
        "42", "' 42'", "'42 '", "042", "08", "0x20", "+7", "42.5", "42%", "0", "100", "101", "-1", "99999999999", "abc",
        "''",
    ]

    static let calls =
        numbers.map { "system-update --progress=" + $0 } + [
            "", "bogus", "--bogus", "--bogus --ping", "--ping", "--ping extra", "--ping --bogus", "--ping --update=a",
            "--has-active-vt", "--details", "--sysinit", "--newroot=/x", "--update=a", "--update a b", "--update=",
            "--hide-splash", "--show-splash --hide-splash", "--ignore-keystroke=a", "--quit", "--quit --wait",
            "--quit --retain-splash", "--wait quit", "--wait --ping", "quit", "quit --wait", "quit now",
            "quit --retain-splash", "quit --retain-splash=no", "quit --retain-splash yes", "update --status=",
            "update --status=a b", "update --status=a quit", "update --status a", "update --status=a=b",
            "update --status=a --status=b", "update --status=a --bogus", "update --status=fsck:sda1:40",
            "message --text=", "message --text=Hi there", "message --text=a update --status=b",
            "display-message --text='Grüße, 100%s'", "display-message --text='keys:Press C'",
            "hide-message --text=Before",
            "hide-message --text=Other", "system-update", "system-update --progress 5", "change-mode",
            "change-mode --bogus", "change-mode --boot-up", "change-mode --shutdown", "change-mode --reboot",
            "change-mode --updates", "change-mode --system-upgrade", "change-mode --firmware-upgrade",
            "change-mode --updates --shutdown", "update-root-fs --read-write", "update-root-fs --new-root-dir=/x",
            "ignore-keystroke", "ignore-keystroke --keys=a", "show-splash", "hide-splash", "pause-progress",
            "unpause-progress", "report-error", "deactivate", "reactivate",
        ]

    /// It reads the answer before it fails. Debian's client gives up if the command has exited before it could write.
    static let refuser = "'grep -qx right'"

    /// Each with what the person then does, for as long as the call lasts.
    static let questions: [(String, String)] =
        [
            "--ask-for-password", "ask-for-password", "ask-for-password --prompt=Key --dont-pause-progress",
            "ask-for-password --command=cat", "ask-for-password --command=\(refuser) --number-of-tries=2",
            "ask-question",
            "ask-question --prompt=Name extra", "ask-question --command=cat", "ask-question --command=\(refuser)",
        ].flatMap { call in ["sheen type ok; sheen key enter", "sheen key escape"].map { (call, $0) } } + [
            ("ask-for-password", "sheen dismiss"), ("ask-question", "sheen dismiss"),
            ("ask-for-password --command=cat", "sheen dismiss"),
        ]

    static let keystrokes = [
        "watch-keystroke", "watch-keystroke --keys=yn", "watch-keystroke --keys=y --command=cat",
        "watch-keystroke --command=\(refuser)",
    ]

    /// What a call gives with no daemon and then with one, and the whole state that it leaves that in.
    func transcript(of call: String, ownClient: Bool, whileAsked action: String) throws -> String {
        let script = """
            set +e; \(ownClient ? "ln -s $(which sheen) plymouth; PATH=.:$PATH" : "")
            call() { plymouth \(call) <<<typed 2>errors | od -An -c; echo "status $?, errors: $(test -s errors && echo yes)"; }
            call
            export SHEEN_SOCKET=$PWD/own; sheen daemon --display memory:64x64 --plymouth 2>/dev/null & daemon=$!
            until echo mode update | socat - UNIX:own &>/dev/null; do sleep 0.01; done; sheen progress 77; sheen message Before
            call & caller=$!
            while kill -0 $caller; do \(action); sleep 0.02; done 2>/dev/null
            socat -u UNIX:own.replace - 2>/dev/null || echo "no daemon"; kill $daemon 2>/dev/null; wait
            """
        let output = try Workbench().attempt(script, prefix: ["unshare", "-rn"]).output
        return output.replacing(/"(time|lastReport|idleSince)":[0-9.]+/, with: "a time")
    }

    func compare(_ call: String, whileAsked action: String = ":") throws {
        let debians = try transcript(of: call, ownClient: false, whileAsked: action)
        let ours = try transcript(of: call, ownClient: true, whileAsked: action)
        #expect(ours == debians)
        #expect(
            debians.contains("\"mode\":") || (debians.hasSuffix("no daemon\n") && call.contains("quit")), "\(debians)")
    }

    @Test(arguments: calls)
    func aCall(call: String) throws { try compare(call) }

    @Test(arguments: questions)
    func aQuestion(call: String, action: String) throws {
        try compare(call, whileAsked: "if sheen status | grep -q prompt; then \(action); fi")
    }

    @Test(arguments: keystrokes)
    func aKeystroke(call: String) throws { try compare(call, whileAsked: "sheen key y") }
}
