import SheenBase

extension Words {
    /// A number of bytes in units of 1,000, as `1.2 MB` or `340 MB`. Only a number below 10 has a decimal.
    package func size(_ bytes: Double) -> String {
        var units = self[.sizeUnits].pieces(separatedBy: "|")[...]
        var amount = bytes
        while amount >= 999.5 && units.count > 1 {
            amount /= 1000
            units.removeFirst()
        }
        let tenths = Int(rounding: amount * 10)
        let hasDecimal = tenths < 100 && units.startIndex > 0
        let number =
            hasDecimal ? "\(tenths / 10)\(self[.decimalMark])\(tenths % 10)" : String(Int(rounding: amount))
        return number + " " + (units.first ?? "").trimmed
    }
}
