/// The text of /proc/cmdline, split as the kernel splits it.
package struct KernelCommandLine {
    /// Double quotes keep blanks inside a word, and are not part of it.
    package private(set) var words: [String] = []

    package init(_ line: String) {
        var word: [UInt8] = []
        var isQuoted = false
        for byte in line.utf8 {
            if byte == UInt8(ascii: "\"") {
                isQuoted.toggle()
            } else if isQuoted || byte > UInt8(ascii: " ") {
                word.append(byte)
            } else if !word.isEmpty {
                words.append(String(utf8: word))
                word = []
            }
        }
        if !word.isEmpty { words.append(String(utf8: word)) }
    }

    /// The words that the kernel itself acts on. It passes everything after `--` on to init.
    package var kernelWords: [String] { Array(words.prefix { $0 != "--" }) }
}
