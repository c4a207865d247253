import Sheen
import SheenBoot
import SheenDaemon
import SheenModel
import SheenSettings

/// A machine whose kernel command line, inittab, process list and boot timing all say what the fuzzer does.
final class FuzzedMachine: Hardware {
    private let text: String

    private init(_ text: String) { self.text = text }

    static func run(_ bytes: [UInt8]) {
        let machine = FuzzedMachine(String(utf8: bytes))
        let options = BootOptions(kernelCommandLine: machine.text)
        _ = (options.inits(after: "/sbin/sheen"), options.reasonForNoSplash(), options.leadsToShell())
        let line = KernelCommandLine(machine.text)
        _ = (line.consoleRotation, line.rotation(of: "DSI-1"), line.mode(of: "DSI-1"))
        _ = try? Settings(flags: [], config: "/nonexistent", on: machine, log: Log { _, _ in }).applicationOptions()
        _ = (Language(machine.text), LabelValues.fill(machine.text) { $0 })

        var estimate = BootEstimate()
        estimate.load(bytes)
        precondition((0...1).contains(estimate.fraction(after: 3, jobsDone: StartScripts(on: machine).poll().jobsDone)))
        precondition(JSON(parsing: estimate.saved(afterBootOf: 9)) != nil)
    }

    var coreCount: Int { 1 }
    var processorTime: Double { 0 }

    func names(in directory: String) -> [String] { ["1", "2", "S10first", "S20second"] }
    func text(of path: String) -> String? { text }
    func write(_ text: String, to path: String) throws(SheenError) { throw SheenError("cannot write") }
    func open(_ path: String) throws(SheenError) -> any DeviceDriver { throw SheenError("cannot open") }
    func subscribeToUevents() throws(SheenError) -> FileDescriptor { throw SheenError("cannot listen") }
}
