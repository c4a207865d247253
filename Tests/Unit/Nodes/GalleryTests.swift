import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Every node, in the pictures that the manual's gallery is made of.
struct GalleryTests {
    enum Page: String, CaseIterable {
        case form, entries, data, text, icons, keypad, picker, date
    }

    static let wave = (0..<40).map { (index: Int) -> Double in
        (25...26).contains(index) ? .nan : 20 + 12 * sin(Double(index) / 5)
    }
    static let noisyWave = (0..<10_000).map { (index: Int) -> Double in
        let noise = Double(index * 7919 % 13)
        return 50 + 30 * sin(Double(index) / 900) + noise
    }

    static func fixed<Value>(_ value: Value) -> Binding<Value> { Binding(get: { value }, set: { _ in }) }

    @NodeBuilder static func node(for page: Page) -> Node {
        switch page {
        case .form, .picker, .date:
            Navigation("Maintenance") {
                Form {
                    Section("Device") {
                        Value("Address", "10.2.3.4")
                        Slide("Brightness", fixed(70), in: 0...100, step: 5, unit: "%")
                        Switch("Remote help", fixed(true))
                        Segments("Mode", fixed(1), ["Eco", "Normal", "Fast"])
                        Stepper("Copies", fixed(2), in: 1...20)
                    }
                    Section {
                        Picker("Paper", fixed(1), ["Plain", "Glossy", "Labels"])
                        DatePicker("Serviced", fixed(CalendarDay(year: 2026, month: 11, day: 3)))
                        Link("Wi-Fi", detail: "Depot", icon: .wifi(3)) {}
                        Action("Factory reset", role: .destructive) {}
                    }
                }
            }
        case .entries:
            Navigation {
                Node.empty.destination("Network", isOpen: fixed(true)) {
                    Form {
                        Section {
                            Entry("Name", fixed("Locker 7"))
                            Entry("Address", fixed("192.168.1.20"), kind: .ipv4).focused()
                            Entry("Gateway", fixed("192.168.2.1"), kind: .ipv4, error: "It is not in this network.")
                        }
                        Row {
                            Action("Cancel") {}.grow()
                            Action("Save", role: .prominent) {}.grow()
                        }
                    }
                }
            }
        case .data:
            let wave = Self.wave
            Grid(columns: 2, spacing: 6) {
                Chart(series: [ChartSeries(wave), ChartSeries(wave.map { 36 - $0 }, color: Color(hex: 0xF5A623))]).card(
                    padding: 6)
                Chart([3, 5, .nan, 8, -2], style: .bars, labels: ["Mon", "Tue", "Wed", "Thu", "Fri"]).card(padding: 6)
                Chart(Self.noisyWave, style: .area).card(padding: 6)
                Column {
                    Row {
                        Gauge(0.62)
                        Gauge(0.4, text: "2 bar", sweep: 180)
                    }
                    Bar(0.4)
                }
                .card(padding: 6)
            }
            .padding(6)
        case .text:
            Scroll {
                Column {
                    Row(alignment: .baseline) {
                        Text("118.4").font(.large)
                        Text("kW").faint()
                        Gap()
                        Action("Settings", icon: .gear) {}
                    }
                    Text(markdown: "Pay **€0.69** under the [terms of use](terms), *or* at the desk.") { _ in }
                    Divider()
                    Scroll(.horizontal) {
                        for weight in [FontWeight.light, .regular, .medium, .semibold, .bold] {
                            Text("Weight \(weight)").font(weight: weight).card()
                        }
                    }
                    Pager { for name in ["dusk", "noon"] { Text(name).padding(30) } }.card(padding: 0)
                }
                .padding()
            }
        case .icons:
            Scroll {
                Grid(columns: 9, leastWidth: 50, spacing: 4) {
                    for icon in Icon.all {
                        Column(spacing: 2, alignment: .center) {
                            Symbol(icon, size: 26)
                            Text(icon.name).font(size: 10).faint().lineLimit(1)
                        }
                        .padding(Insets(sides: 0, topAndBottom: 6))
                    }
                }
                .padding(6)
            }
        case .keypad:
            Column {
                Text("4711").font(.title).textAlignment(.center)
                Keypad(fixed("4711")) {}
            }
            .padding()
        }
    }

    static func kiosk(_ page: Page, _ width: Int, _ height: Int, theme: Theme, mirrored: Bool = false) throws -> Kiosk {
        let kiosk = try Kiosk.showing(width, height, mirrored: mirrored, hasKeyboard: true) { node(for: page) }
        kiosk.application.theme = theme
        if page == .picker { try kiosk.screen.tap("Paper") }
        if page == .date { try kiosk.screen.tap("Serviced") }
        return kiosk
    }

    @Test(arguments: Page.allCases) func eachPageHasItsLook(page: Page) throws {
        try expectGolden(Self.kiosk(page, 800, 480, theme: .dark).picture(), "gallery-\(page)-800x480")
        try expectGolden(Self.kiosk(page, 320, 240, theme: .contrast).picture(), "gallery-\(page)-320x240")
        try expectGolden(
            Self.kiosk(page, 1080, 1920, theme: .light, mirrored: true).picture(), "gallery-\(page)-1080x1920")
    }

    @Test(arguments: Page.allCases, [(320, 240), (480, 272), (272, 480), (1280, 800)])
    func everyControlHasANameAndFitsAcrossTheScreen(page: Page, size: (Int, Int)) throws {
        let kiosk = try Self.kiosk(page, size.0, size.1, theme: .default, mirrored: size.0 == 480)
        for element in kiosk.screen.elements where element.layer is Control {
            let frame = try kiosk.frame(of: element.layer)
            #expect(frame.x > -4 && frame.maxX < Double(size.0) + 4 && frame.width > 15, "\(element): \(frame)")
            #expect(!element.label.isEmpty || !element.value.isEmpty)
        }
        #expect(kiosk.log.problems == [])
        #expect(kiosk.screen.isSettled)
    }
}
