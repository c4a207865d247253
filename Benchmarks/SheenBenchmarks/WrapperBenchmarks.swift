import Sheen

/// Bulk output through `sheen run`, beside a plain pipe.
struct WrapperBenchmarks {
    let program: String
    let socket: String

    func run() {
        let file: String = socket + ".bulk"
        defer { try? Files.remove(file) }
        for (name, source) in [("data", "cat /dev/urandom"), ("text", "seq -f 'line %.0f of a long log' 1e9")] {
            _ = seconds("\(source) | head -c 256M >\"$1\"", file)
            var plain: Double = .infinity
            var wrapped: Double = .infinity
            for _ in 0..<7 {
                plain = min(plain, seconds("cat \"$1\" | cat >/dev/null", file))
                wrapped = min(wrapped, seconds("\"$2\" --socket \"$3\" run -- cat \"$1\" | cat >/dev/null", file))
            }
            Report.row(
                "256 MiB of \(name) through run", Report.milliseconds(wrapped) + " ms",
                " \(((100 * plain / wrapped).rounded() / 100).decimalText) of a pipe's speed")
        }
    }

    /// Infinite if the script fails.
    private func seconds(_ script: String, _ file: String) -> Double {
        let start: Double = monotonicTime()
        let status: Int32? = try? ChildProcess("sh", arguments: ["-c", script, "sh", file, program, socket]).wait()
        return status == 0 ? monotonicTime() - start : .infinity
    }
}
