import Sheen

/// A car charger's state, and what changes it.
///
/// Its meter takes `start AMPERES` and `stop`. It sends `reading KILOWATTS PERCENT`, and `ended KILOWATT-HOURS`.
public final class Charger {
    struct Session {
        let number: Int
        let end: TimeOfDay
        let energy: Double
    }

    /// How many readings the chart shows.
    static var capacity: Int { 60 }

    @State var tab: Int = 0
    @State var photo: Int = 0
    @State var asksToStop: Bool = false
    @State var amperes: Double = 32
    @State var isDark: Bool = true
    @State var isArabic: Bool = false
    @State var departure: TimeOfDay = TimeOfDay(hour: 7, minute: 30)
    private(set) var isCharging: Bool = false
    private(set) var level: Double = 0
    private(set) var kilowatts: [Double] = []
    private(set) var sessions: [Session] = []

    /// Holds the photographs, the meter's socket and the saved settings.
    let folder: String
    private let application: Application
    private var meter: EventLoop.LineSocket?

    /// Shows itself on the application's screens, with the settings that were last saved.
    @discardableResult
    public init(in application: Application, folder: String) throws(SheenError) {
        (self.application, self.folder) = (application, folder)
        for line in try Storage.lines(at: folder + "/settings") ?? [] { receive(line) }
        followSettings()
        application.dimsAfter = 120
        application.show { [self] in page(for: self) }
        application.loop.schedule(every: 20) { [self] in photo = (photo + 1) % 3 }
        connect()
    }

    func start() { send("start \(amperes.text())") }
    func stop() { send("stop") }

    func saveSettings() {
        followSettings()
        let lines = [
            "amperes \(amperes.text())", "departure \(departure.hour) \(departure.minute)",
            "look \(isDark ? 1 : 0) \(isArabic ? 1 : 0)",
        ]
        do { try Storage.save(lines, to: folder + "/settings") } catch { application.toast(error.description) }
    }

    private func followSettings() {
        application.theme = isDark ? .dark : .light
        application.language = Language(isArabic ? "ar" : "en")
    }

    /// The meter may start later than the screen, or start again.
    private func connect() {
        meter = try? application.loop.connect(to: folder + "/meter.sock") { [self] line in receive(line) }
        let retry = { [self] in _ = application.loop.schedule(after: 1) { [self] in connect() } }
        meter?.onClose = { [self] _ in
            (meter, isCharging, asksToStop) = (nil, false, false)
            retry()
        }
        if meter == nil { retry() }
    }

    private func send(_ line: String) {
        if (try? meter?.send(line)) == nil { application.toast(say("The meter does not answer", "العداد لا يستجيب")) }
    }

    /// Takes a line from the meter or from the settings. What is no number becomes `.nan`, which is a gap in the chart.
    private func receive(_ line: String) {
        let words = line.split(separator: " ").map { String($0) }
        let numbers = words.dropFirst().map { Double(reading: $0) ?? .nan } + [.nan, .nan]
        func whole(_ index: Int) -> Int { Int(exactly: numbers[index]) ?? 0 }
        switch words.first {
        case "reading":
            kilowatts = (isCharging ? kilowatts.suffix(Self.capacity - 1) : []) + [numbers[0]]
            (isCharging, level) = (true, numbers[1].isFinite ? numbers[1] / 100 : level)
        case "ended":
            (isCharging, asksToStop) = (false, false)
            sessions.insert(Session(number: sessions.count, end: application.loop.timeOfDay, energy: numbers[0]), at: 0)
            application.toast(say("Thank you", "شكرًا لك"))
        case "amperes": amperes = Double(min(max(6, whole(0)), 63))
        case "departure": departure = TimeOfDay(hour: whole(0), minute: whole(1))
        case "look": (isDark, isArabic) = (whole(0) == 1, whole(1) == 1)
        default: break
        }
    }

    /// A text in the chosen language. The Arabic is machine-made.
    func say(_ english: String, _ arabic: String) -> String { isArabic ? arabic : english }
}
