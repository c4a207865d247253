internal import CSystem
import SheenValues

extension EventLoop {
    /// Where a manual clock starts, in seconds since 1970: at 09:41 on 1 January 2030.
    private static var manualStart: Double { 1_893_490_860 }

    /// The time in the machine's time zone. A manual clock starts at 09:41, so that pictures in tests stay the same.
    public var timeOfDay: TimeOfDay { wallClock.time }

    /// The day in the machine's time zone. A manual clock starts on 1 January 2030.
    public var today: CalendarDay { wallClock.day }

    /// The time and the day of one instant, and the seconds until the next minute begins.
    package var wallClock: (time: TimeOfDay, day: CalendarDay, restOfMinute: Double) {
        let seconds = clock == .real ? Double(sheen_clock_nanoseconds(CLOCK_REALTIME)) / 1e9 : Self.manualStart + now
        let whole = seconds.rounded(.down)
        // The zone may have been changed since the program started, as by its own settings page.
        tzset()
        var parts = tm()
        sheen_break_time(Int64(whole), clock == .real, &parts)
        return (
            TimeOfDay(hour: Int(parts.tm_hour), minute: Int(parts.tm_min), second: Int(parts.tm_sec)),
            CalendarDay(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday)),
            60 - Double(parts.tm_sec) - (seconds - whole)
        )
    }
}
