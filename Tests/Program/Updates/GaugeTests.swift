import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Scripts for `dialog --gauge`, beside the real dialog on a terminal.
struct GaugeTests {
    @Test(arguments: [
        ("7\n42\n", 42, ""),
        ("  08  \n", 8, ""),
        ("30 of 100\n", 30, ""),
        ("30\n-5\nnoise\n", 30, ""),
        ("XXX\n50\nCopying files\nXXX\n", 50, "Copying files"),
        ("20\nXXX\nNo number here\nXXX\n", 20, "No number here"),
        ("XXX\n10\nOne\nTwo\n60\nXXX\n", 10, "One Two 60"),
        ("XXX\n10\nOne\\nTwo\nXXX\n", 10, "One Two"),
        ("XXX\n10\n\\Z1Red\\Zn and plain\nXXX\n", 10, "Red and plain"),
        ("XXXX\n35\nLong markers\nXXXXXX\n70\n", 70, "Long markers"),
        ("XXX\n10\nFirst\nXXX\nXXX\n90\nXXX\n", 90, ""),
        ("XXX\r\n25\r\nFrom Windows\r\nXXX\r\n", 25, "From Windows"),
    ])
    func bothShowTheSame(input: String, percent: Double, text: String) throws {
        let bench = try Workbench()
        try bench.daemon.directory.write(input.utf8, to: "input")
        try bench.run("echo 'cat input' >install; chmod +x install; ./install | sheen pipe --format gauge")
        let status = try bench.daemon.status()
        #expect(status["progress"].number == percent)
        #expect(status["message"].string?.replacing("\n", with: " ") == text)

        let tmux = "tmux -S tmux.sock -f /dev/null"
        try bench.run(
            "\(tmux) new -d -x 70 -y 20 '{ ./install; sleep 60; } | dialog --colors --no-lines --gauge \"\" 12 60'")
        defer { _ = try? bench.run(tmux + " kill-server") }
        var shown = ""
        try eventually("the same in dialog, not \(shown)") {
            shown = try bench.run(tmux + " capture-pane -p | xargs").replacing("^M", with: "")
            return shown == "\(text) \(Int(percent))%".trimmed
        }
    }

    @Test(arguments: [(ProgressFormat.zenity, "40\n# Copying\n"), (.gauge, "XXX\n40\nCopying\nXXX\n")])
    func aScriptThatWasWrittenForAnotherProgram(format: ProgressFormat, output: String) throws {
        let script = "echo 'printf \"\(output)\"; sleep 0.3' >install; chmod +x install; "
        let recording = try Workbench().record(script + Recipes.line(for: format))
        recording.expectSteadyRise()
        #expect(recording.status["message"].string == "Copying")
    }
}
