import SheenClient
import SheenCommandLine

/// `sheen dialog`, and the program under the names `whiptail` and `dialog`, with their output and exit statuses.
package struct DialogTool {
    package static var help: String {
        """
        Shows one of whiptail's boxes on the splash.
        It takes whiptail's and dialog's options, and has whiptail's output and exit statuses. The boxes
        are --msgbox, --infobox, --yesno, --menu, --radiolist, --checklist, --inputbox, --passwordbox,
        --textbox, --gauge, --pause and --rangebox. A link to sheen that is named whiptail or dialog acts as
        that program.
        """
    }

    private let dialect: DialogBox.Dialect
    private let socket: String
    /// The name of the link, if the program was started through one.
    private let name: String?

    package init(_ dialect: DialogBox.Dialect, socket: String, linkName: String? = nil) {
        self.dialect = dialect
        self.socket = socket
        name = linkName
    }

    package func run(_ words: [String]) throws(Exit) {
        if words.count == 1, let answer = answer(to: words[0]) { return try StandardOutput.write(answer) }
        let status = try? DaemonConnection(to: socket).perform(.status)
        // A box that nobody can see would hold an installer up for good.
        if status?["displays"].elements.isEmpty != false { executeOriginal() }
        if words.contains("--print-maxsize") {
            return try print(Array("MaxSize: 24, 80\n".utf8), to: words.contains("--stdout") ? 1 : 2)
        }

        var isFirstOutput = true
        // A tag or an initial text is printed as it came, even if it is not valid UTF-8.
        let exactWords = ThisProcess.rawArguments.suffix(words.count).map { String(widening: $0) }
        for (box, exactBox) in zip(try boxes(in: words), try boxes(in: exactWords)) {
            let result: DialogResult
            do {
                result = try DialogPresenter(box, exact: exactBox, socket: socket, words: status?["words"] ?? .null)
                    .show()
            } catch {
                throw Exit(status: exitStatus(for: .error, of: box), message: error.message)
            }
            if let output = result.output(of: exactBox) {
                let descriptor = box.options["output-fd"].flatMap { Int32($0) } ?? (box.options.has("stdout") ? 1 : 2)
                let separator = isFirstOutput ? "" : exactBox.options["separate-widget"] ?? "\t"
                try print(separator.narrowed + output, to: descriptor)
                isFirstOutput = false
            }
            if result.ending != .ok { ThisProcess.exit(exitStatus(for: result.ending, of: box)) }
        }
    }

    /// The output for a flag that only asks about the program, such as `--version`. Nil for any other.
    private func answer(to flag: String) -> String? {
        switch flag {
        case "--version", "-v", "--print-version": "\(name ?? "dialog") (sheen): \(sheenVersion)"
        case "--help", "-h":
            "Usage: \(name ?? "sheen dialog") [OPTION]… --BOX TEXT HEIGHT WIDTH …\n\n" + Self.help
        default: nil
        }
    }

    private func boxes(in words: [String]) throws(Exit) -> [DialogBox] {
        do { return try DialogBox.parse(words, as: dialect) } catch {
            switch error {
            case .badOption(let problem): throw Exit(status: dialect == .whiptail ? 1 : 255, message: problem)
            case .badBox(let problem): throw Exit(status: 255, message: problem)
            }
        }
    }

    private func exitStatus(for result: DialogResult.Ending, of box: DialogBox) -> Int32 {
        let usual: (variable: String, status: Int32) =
            switch result {
            case .ok: ("OK", 0)
            case .cancel: ("CANCEL", 1)
            case .help: ("HELP", 2)
            case .extra: ("EXTRA", 3)
            case .escape: ("ESC", 255)
            case .timeout: ("TIMEOUT", 255)
            case .error: ("ERROR", 255)
            }
        guard dialect == .whiptail else {
            return ThisProcess.environment("DIALOG_" + usual.variable).flatMap { Int32($0) } ?? usual.status
        }
        // Where it has left the Cancel button out, whiptail takes Escape for that button.
        let lacksCancel = box.options.has("nocancel") && ![.msgbox, .yesno, .textbox].contains(box.kind)
        return result == .escape && lacksCancel ? 1 : usual.status
    }

    private func print(_ bytes: [UInt8], to number: Int32) throws(Exit) {
        do { try FileDescriptor.inherited(number).write(bytes) } catch {
            throw Exit(status: 255, message: error.description)
        }
    }

    /// Hands the call to the real program of that name, if there is one on the PATH.
    private func executeOriginal() {
        guard let name else { return }
        let folders = ThisProcess.environment("PATH")?.pieces(separatedBy: ":") ?? []
        let paths = folders.filter { $0.hasPrefix("/") }.map { $0 + "/" + name }
        // Looking only past this link also keeps two copies of Sheen from calling each other for ever.
        guard let own = Files.identity(of: "/proc/self/exe") else { return }
        let start = paths.lastIndex { Files.identity(of: $0) == own }.map { $0 + 1 } ?? 0
        // A file that cannot be executed is skipped, as by a shell.
        for path in paths[start...] {
            _ = ThisProcess.execute(path, arguments: Array(ThisProcess.rawArguments.dropFirst()))
        }
    }
}
