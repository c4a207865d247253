import SheenBase

/// `rsync --info=progress2`: the bytes so far, a percentage, the speed, and more.
struct RsyncFormat {
    /// Its closing line gives only the kind of error, and the first one the cause.
    private var cause: String?
    /// How many files are done, and of how many. Nil until the meter has shown that it is of one file at a time.
    private var files: (done: Double, total: Double)?

    mutating func read(_ text: String) -> [Command]? {
        if text.hasPrefix("rsync: ") { cause = cause ?? text }
        if text.hasPrefix("rsync error: ") { return [.log(text), .fail(cause ?? text)] }
        return readProgress(text)
    }

    /// With `--progress`, each file has a meter, which ends in how many are left: `100% … (xfr#2, to-chk=28/31)`.
    mutating func readProgress(_ text: String) -> [Command]? {
        guard let commands = Self.readMeter(text), let percent = text.lastPercentage else { return nil }
        let counts: [Quantity] = Quantity.all(in: Array((text.split(before: "-chk=")?.tail ?? "").utf8))
        if counts.count == 2, percent == 100, text.hasSuffix(")"), files != nil || counts[0].number > 0 {
            files = (counts[1].number - counts[0].number, counts[1].number)
        }
        guard let files, files.total > 0 else { return commands }
        let speed: Double? = Quantity.binaryValue(in: text.fields[2])
        let ofThisFile: Double = percent < 100 ? percent : 0
        return [.percent((100 * files.done + ofThisFile) / files.total), .transfer(Transfer(speed: speed))]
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
