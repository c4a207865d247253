import SheenProtocol
import Testing

@testable import SheenTestSupport

/// That no address which a tool prints shows its user, password or query.
struct CredentialTests {
    @Test(arguments: [
        ("--2027-01-02--  https://bob:SECRET@host/a.img?sig=SECRET", "--2027-01-02--  https://host/a.img"),
        ("Location: /a.img?X-Amz-Signature=SECRET&b=1 [following]", "Location: /a.img [following]"),
        ("Saving to: 'a.img?token=SECRET'", "Saving to: 'a.img'"),
        ("Installing `https://SECRET@host:8443/a.raucb#SECRET` failed", "Installing `https://host:8443/a.raucb failed"),
        ("ftp://bob:SEC/RET@host/a and ftp://bob:SE@CRET@host/b", "ftp://host/a and ftp://host/b"),
        ("https://bob:SEC?RET@host/a", "https://"),
        ("proxy bob:SECRET@host:3128", "proxy host:3128"),
        ("https://host/a?SECRET", "https://host/a"),
        ("https://u:SECRET@a/x,https://u:SECRET@b/x", "https://a/x,https://b/x"),
        (#"{"url":"https://a/x","proxy":"http://u:SECRET@p:3128"}"#, #"{"url":"https://a/x","proxy":"http://p:3128"}"#),
        ("http://cache/https://u:SEC#RET@host/", "http://cache/https://"),
    ])
    func theyAreTakenOut(line: String, safe: String) {
        #expect(line.withoutCredentials == safe)
        for format in ProgressFormat.allCases {
            var decoder = OutputDecoder(format)
            let lines = [
                line, "LastError: " + line, "curl: (22) " + line, "# " + line, "dlstatus:1:5:" + line, "wget: " + line,
            ]
            let events = decoder.decode(Array(lines.joined(separator: "\n").utf8)) + decoder.finish()
            let commands = events.compactMap(\.command)
            #expect(!(commands.map(\.line).joined() + (decoder.error ?? "")).contains("RET"), "\(format)")
        }
    }

    @Test(arguments: [
        "Really? Yes.", "getty@tty1.service", "getty@tty1.service: failed", "Write to help@example.com", "Issue #5",
        "https://host:8080/@scope/name",
    ])
    func otherTextStaysWhole(line: String) { #expect(line.withoutCredentials == line) }

    @Test func theDetailsAreOffAndHoldNoneEither() throws {
        let stage = try Stage((320, 240), model: .init())
        try stage.play("log GET https://host/a?sig=SECRET", "key escape", "drag 160 200 160 60")
        #expect(stage.status["overlays"].elements == [])
        #expect(stage.runner.model.splash.details.lines == ["GET https://host/a"])
    }
}
