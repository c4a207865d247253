import SheenBase
import SheenRaster
import SheenSystem

/// Draws one kind of work so many times, for an emulator to count the instructions, and writes out the pixels.
func draw(_ words: [String]) throws(SheenError) {
    let numbers: [Int] = words.compactMap { Int($0) }.filter { $0 > 0 }
    guard words.count == 5, numbers.count == 3, ["sheen", "pixman"].contains(words[0]),
        let work = Work(rawValue: words[1])
    else {
        try FileDescriptor.standardError.writeLine("Usage: sheen-passes sheen|pixman WORK TIMES WIDTH HEIGHT")
        ThisProcess.exit(2)
    }
    let band = Band(width: numbers[1], height: numbers[2])
    if words[0] == "sheen" {
        band.drawWithSheen(work, times: numbers[0])
    } else {
        band.drawWithPixman(work, times: numbers[0])
    }
    try FileDescriptor.standardOutput.write(band.result(of: work))
}

do {
    try draw(ThisProcess.rawArguments.dropFirst().map { String(utf8: $0) })
} catch {
    ThisProcess.exit(1)
}
