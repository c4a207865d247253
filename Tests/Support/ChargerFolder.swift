import ChargerScreen
import Sheen

/// The charger example's pictures in a folder, with its stand-in meter listening there.
final class ChargerFolder {
    static let example = Project.root + "/Examples/Charger"
    /// The meter sends so many readings at once, and then holds still.
    static let meterSettings = ["READINGS=55", "PAUSE=0"]

    let directory: TemporaryDirectory
    private var meter: Program?

    init(hasMeter: Bool = true) throws {
        directory = try TemporaryDirectory()
        try run("sh", "-c", #"cp "$0"/*.jpg "$0"/meter "$1""#, Self.example, directory.path)
        if hasMeter { try startMeter() }
    }

    func startMeter() throws {
        meter = try Program(
            ["env", "-C", directory.path] + Self.meterSettings + [
                "socat", "UNIX-LISTEN:meter.sock,fork", "EXEC:./meter",
            ])
        try eventually("the meter's socket") {
            (try? FileDescriptor.connect(to: directory.path + "/meter.sock")) != nil
        }
    }

    func kiosk(_ width: Int, _ height: Int, fonts: String = "/usr/share/fonts") throws -> Kiosk {
        let kiosk = try Kiosk(width, height, hasKeyboard: true) { $0.fontDirectory = fonts }
        try Charger(in: kiosk.application, folder: directory.path)
        // It would dim while the test waits for the meter.
        kiosk.application.dimsAfter = nil
        kiosk.settle()
        return kiosk
    }
}

extension Kiosk {
    /// Waits for the meter's last reading, with no time passing on the screen's clock meanwhile.
    func waitForLastReading() throws {
        try eventually("the last reading") {
            application.run(for: 0)
            return shown(RingGauge.self).first?.value == 0.31
        }
        settle()
    }
}
