import SheenBase

/// `rsync --info=progress2`: the bytes so far, a percentage, the speed, and more.
struct RsyncFormat {
    /// rsync's first error line, which gives the cause. Its closing line gives only the kind of error.
    private var cause: String?
    /// How many entries of rsync's file list are done, and of how many. Nil until the meter is known to be per file.
    private var entries: (done: Double, total: Double)?
    /// The entries before the first file that is sent. They took no time, so they get none of the bar.
    private var skipped: Double?
    /// Whether rsync has named a folder, as it does with `--progress` when it copies a tree.
    private var listsTree: Bool = false
    private var hasEndedAFile: Bool = false

    mutating func read(_ text: String) -> [Command]? {
        if text.hasPrefix("rsync: ") { cause = cause ?? text }
        if text.hasPrefix("rsync error: ") { return [.log(text), .fail(cause ?? text)] }
        return readProgress(text)
    }

    /// With `--progress`, each file has a meter, which ends in how many are left: `100% … (xfr#2, to-chk=28/31)`.
    mutating func readProgress(_ text: String) -> [Command]? {
        guard let commands = Self.readMeter(text), let percent = text.lastPercentage else {
            listsTree = listsTree || (text.hasSuffix("/") && !text.includes(": "))
            return nil
        }
        let counts: [Quantity] = Quantity.all(in: Array((text.split(before: "-chk=")?.tail ?? "").utf8))
        if counts.count == 2, text.hasSuffix(")") {
            hasEndedAFile = true
            if percent == 100, entries != nil || counts[0].number > 0 {
                let done: Double = counts[1].number - counts[0].number
                let before: Double = skipped ?? max(0, done - 1)
                skipped = before
                entries = (done - before, counts[1].number - before)
            }
        }
        guard let entries, entries.total > 0 else {
            // Until a file of a tree has ended, nothing says whether the percentage is of that file or of them all.
            return listsTree && !hasEndedAFile ? [.pulse] + commands.dropFirst() : commands
        }
        let speed: Double? = Quantity.binaryValue(in: text.fields[2])
        let ofThisFile: Double = percent < 100 ? percent : 0
        return [.percent((100 * entries.done + ofThisFile) / entries.total), .transfer(Transfer(speed: speed))]
    }

    static func readMeter(_ text: String) -> [Command]? {
        let fields: [String] = text.fields
        guard fields.count >= 3, fields[0].utf8.first?.isDigit == true, fields[2].hasSuffix("B/s") else { return nil }
        // Which mark groups the thousands depends on the locale. With -h, the count has a unit of 1,000 instead.
        let count: String = fields[0]
        let bytes: Double? =
            count.utf8.last?.isDigit == true
            ? Double(decimal: String(utf8: count.utf8.filter { $0.isDigit })) : Figures(in: count + "B").transfer.bytes
        let transfer = Transfer(bytes: bytes, speed: Quantity.binaryValue(in: fields[2]))
        return fields[1].lastPercentage.map { [.percent($0), .transfer(transfer)] }
    }
}
