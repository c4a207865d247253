import SheenBase

/// A time on a clock of 24 hours.
public struct TimeOfDay: Comparable, Sendable, CustomStringConvertible {
    /// From 0 to 23.
    public let hour: Int
    /// From 0 to 59.
    public let minute: Int
    /// From 0 to 59.
    public let second: Int

    /// Each part is clamped to its range.
    public init(hour: Int, minute: Int, second: Int = 0) {
        self.hour = hour.clamped(to: 0...23)
        self.minute = minute.clamped(to: 0...59)
        self.second = second.clamped(to: 0...59)
    }

    /// The hour and the minute, as in `09:41`.
    public var description: String { hour.twoDigits + ":" + minute.twoDigits }

    /// Whether the first is earlier in the day.
    public static func < (a: TimeOfDay, b: TimeOfDay) -> Bool {
        (a.hour, a.minute, a.second) < (b.hour, b.minute, b.second)
    }
}

/// A day in the Gregorian calendar.
public struct CalendarDay: Comparable, Sendable, CustomStringConvertible {
    /// From 1 to 9999.
    public let year: Int
    /// From 1 to 12.
    public let month: Int
    /// From 1 to the length of the month.
    public let day: Int

    /// Each part is clamped to its range, so 31 February is the last day of that month.
    public init(year: Int, month: Int, day: Int) {
        self.year = year.clamped(to: 1...9999)
        self.month = month.clamped(to: 1...12)
        self.day = day.clamped(to: 1...Self.length(ofMonth: self.month, in: self.year))
    }

    /// The year, the month and the day, as in `2027-01-05`.
    public var description: String { String(year) + "-" + month.twoDigits + "-" + day.twoDigits }

    package var daysInMonth: Int { Self.length(ofMonth: month, in: year) }

    /// Whether the first is earlier.
    public static func < (a: CalendarDay, b: CalendarDay) -> Bool {
        (a.year, a.month, a.day) < (b.year, b.month, b.day)
    }

    private static func length(ofMonth month: Int, in year: Int) -> Int {
        let isLeapYear = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        return month == 2 ? (isLeapYear ? 29 : 28) : [4, 6, 9, 11].contains(month) ? 30 : 31
    }
}

extension Int {
    package var twoDigits: String { (self < 10 ? "0" : "") + String(self) }
}
