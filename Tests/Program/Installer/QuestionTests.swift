import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Questions as a script asks them.
struct QuestionTests {
    @Test(arguments: [
        #"printf 'Käse\tsoft\nBrot\n'"#, #"printf '\357\273\277Käse\t soft\r\n\r\nBrot'"#,
        #"printf 'Käse\tsoft\nBrot\n' | iconv -f utf-8 -t utf-16"#,
    ])
    func aListReadsItsItemsFromItsInput(source: String) throws {
        let chosen = try Workbench().run(source + " | sheen choose --multiple --default 1,2 --timeout 0 -- --Title")
        #expect(chosen == "Käse\nBrot")
    }

    @Test func aListOfTwoThousandLongItemsIsSentAndOutlastsACrash() throws {
        let bench = try Workbench()
        let items = #"seq -f "%g $(printf %0480d 0)" 2000"#
        try bench.run(
            items
                + " | sheen choose Many --default 1999 --detach --id m; until grep -q 1999 *.state; do sleep 0.1; done")
        #expect(
            try bench.attempt(items + " | sed 's/$/ 01234567890123456789012345678901234/' | sheen choose More").errors
                .contains("1 MiB"))
        bench.daemon.process.signal(SIGKILL)
        try bench.daemon.process.finish()
        let next = try RunningDaemon(in: bench.daemon.directory)
        try next.tap("OK")
        #expect(try next.sheen("answer", "m").output.hasPrefix("1999 000"))
    }

    @Test(arguments: ["ask Q", "choose Q --item a"])
    func aCancelAndATimeoutCanBeToldApart(question: String) throws {
        let bench = try Workbench()
        let late = try bench.attempt("sheen --json \(question) --timeout 0")
        let asker = try bench.start("sheen --json " + question)
        try bench.daemon.tap("Cancel")
        for (result, by) in [(late, "timeout"), (try asker.finish(), "user")] {
            #expect(result.status == 1)
            #expect(result.output == #"{"error":"cancelled","by":"\#(by)"}"# + "\n")
        }
    }

    @Test(arguments: [
        ("--regid 65534 --groups 7,4242", "cancelled"), ("--regid 4242 --clear-groups", "cancelled"),
        ("--regid 65534 --groups 7", "denied"),
    ])
    func theTrustedGroupMayAskAndNoMore(groups: String, code: String) throws {
        let replies = try Workbench(RunningDaemon("--trusted-group", "4242")).run(
            """
            chmod 755 .; chmod 666 sheen.sock
            printf 'ask Q --timeout 0\\nkey a\\nscreenshot\\n' |
                setpriv --reuid 65534 \(groups) socat -t 30 - UNIX:sheen.sock | cut -d ' ' -f 2
            """)
        #expect(replies == code + "\ndenied\ndenied")
    }

    @Test(arguments: [
        ("de", "", "de"), ("system", "pl_PL.UTF-8", "pl"), ("system", "fi_FI.UTF-8", "en"), ("", "pl_PL", "en"),
    ])
    func theLanguageIsASetting(setting: String, locale: String, code: String) throws {
        let flag = setting.isEmpty ? "--details=yes" : "--language=" + setting
        let daemon = try RunningDaemon(flag, environment: ["LC_ALL": locale])
        #expect(try daemon.status()["language"].string == code)
    }

    @Test func theInitramfsGetsWhatTheLanguageNeeds() throws {
        let assets = try Workbench().run("echo 'language = ar' >sheen.conf; sheen assets --lean --config sheen.conf")
        for name in ["NotoSansArabic-Regular", "libharfbuzz", "libfribidi"] { #expect(assets.contains(name)) }
    }

    @Test func theManualsPythonClientWorks() throws {
        let manual = try String(contentsOfFile: Project.root + "/docs/installers.md", encoding: .utf8)
        let code = manual.components(separatedBy: "```python\n")[1].components(separatedBy: "```")[0]
        #expect(code.split(separator: "\n").count <= 10)
        let daemon = try RunningDaemon()
        let client = try Program(["python3", "-"], input: code.replacing("/run/sheen/sheen.sock", with: daemon.socket))
        for button in ["SD card", "OK"] { try daemon.tap(button) }
        #expect(try client.finish().output == "SD card\n")
    }
}
