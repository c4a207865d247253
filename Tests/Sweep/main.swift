import SheenRaster
import SheenSystem

// With no arguments, the checksums. With KERNEL TIMES WIDTH HEIGHT, so many passes of one kernel.
func dispatch(_ words: [String]) {
    let numbers = words.compactMap { Int($0) }
    guard numbers.count == 3 else { return Sweep.main() }
    Passes.run(words[0], times: numbers[0], size: PixelSize(width: numbers[1], height: numbers[2]))
}

dispatch(ThisProcess.rawArguments.dropFirst().map { String(utf8: $0) })
