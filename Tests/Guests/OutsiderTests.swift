import Sheen
import Testing

@testable import SheenTestSupport

/// How another package is built. Compiling Sheen takes minutes, so these leave that to ``OutsiderMatrixTests``.
struct OutsiderTests {
    @Test func aProgramIsBuiltForARMFromSwiftPMsCheckout() throws {
        let package = try OutsiderPackage()
        // Sheen's C modules stand in for the library, and its sysroot and archives save a download.
        try package.build(
            with: """
                swift package resolve
                for module in CSystem CFont COnDemand; do cp -r ../sheen/Sources/$module Sources; done
                ln -s '\(Project.root)/.build/sysroot' '\(Project.root)/.build/libraries' .build
                """)
        try package.write(
            """
            // swift-tools-version: 6.3
            import PackageDescription
            let package = Package(name: "Small", targets: [
                .target(name: "CSystem"), .systemLibrary(name: "CFont"), .systemLibrary(name: "COnDemand"),
                .executableTarget(name: "Kiosk", dependencies: ["CSystem", "CFont", "COnDemand"]),
            ])
            """, to: "Package.swift")
        try package.write(
            #"""
            import CFont
            import COnDemand

            for text in ["1.5", "-2e3", "0x1p-2", "1e999", "-sNaN", "1,5", " 1", "1x", ""] {
                print("\(Double(text) ?? 7) \(Float(text) ?? 7)")
            }
            print("font: \(sheen_regular_font().start != nil)")
            do {
                var missing: UnsafePointer<CChar>?
                _ = sheen_bind_fribidi(nil, &missing)
                _ = sheen_bind_turbojpeg(nil, &missing)
                print("libraries: \(missing == nil)")
            }
            """#, to: "Sources/Kiosk/main.swift")
        let expected =
            "1.5 1.5\n-2000.0 -2000.0\n0.25 0.25\ninf inf\nsnan snan\n"
            + String(repeating: "7.0 7.0\n", count: 4) + "font: true\n"

        try package.build(with: "\(OutsiderPackage.buildDevice) --static arm64 Kiosk .")
        #expect(try package.runAlone("Kiosk") == expected + "libraries: true\n")
        let licences = Files.names(in: package.path + "/dist/arm64/licences")
        #expect(Set(licences).isSuperset(of: ["Sheen.txt", "Inter.txt", "glibc.txt", "fribidi.txt", "LGPL-2.1.txt"]))

        try package.build(with: "\(OutsiderPackage.buildDevice) arm64 Kiosk .")
        let shared = try package.build(with: "qemu-aarch64-static -L .build/sysroot/arm64 dist/arm64/Kiosk")
        #expect(shared == expected + "libraries: false\n")
        #expect(try package.build(with: "git -C .build/checkouts/sheen status --short --ignored") == "")
    }

    @Test func whatEmbeddedSwiftRefusesShowsOnTheDesktop() throws {
        let package = try OutsiderPackage()
        try package.directory.write(
            """
            // swift-tools-version: 6.3
            import PackageDescription
            let package = Package(
                name: "Sheen", products: ["Sheen", "SheenClient"].map { .library(name: $0, targets: ["Sheen"]) },
                targets: [.target(name: "Sheen", path: "Sources/CSystem")])
            """.utf8, to: "sheen/Package.swift")
        try package.build(with: "git -C ../sheen -c user.name=Test -c user.email=test@localhost commit -qam Empty")
        func expectRefusal(of source: String, by command: String, saying message: String) throws {
            try package.write(
                "public class A {}; public class B: A {}\n" + source, to: "Sources/KioskScene/KioskScene.swift")
            try package.write("import KioskScene", to: "Sources/Kiosk/main.swift")
            #expect(try package.build(with: "! " + command).contains(message))
        }

        try expectRefusal(
            of: "class C { weak var a: A? }", by: "swift build --target KioskScene",
            saying: "'weak' cannot be used in Embedded Swift")
        let embedded = "\(OutsiderPackage.buildDevice) x86_64 Kiosk ."
        try expectRefusal(of: "func f() { print(1, 2) }", by: embedded, saying: "missing argument label 'terminator:'")
        try expectRefusal(
            of: "public func f(a: A, b: [B]) -> [A] { [a] + b }", by: embedded, saying: "cannot do dynamic casting")
    }

    @Test func itsBuildAsksForNeitherCairoNorPixman() throws {
        // SwiftPM ignores PKG_CONFIG_LIBDIR. The warning about libdrm shows that the files are really hidden.
        let printed = try OutsiderPackage().build(
            with: """
                folder=/usr/lib/\(Project.multiarch)/pkgconfig
                cp -rL $folder fewer; rm fewer/cairo*.pc fewer/pixman-1.pc fewer/libdrm.pc
                unshare -rm sh -ec "mount --bind fewer $folder; swift build --target CSystem"
                """
        ).lowercased()
        #expect(printed.contains("libdrm"))
        #expect(!printed.contains("cairo") && !printed.contains("pixman"), "\(printed)")
    }

    @Test(arguments: [
        ("arm64", "two or three arguments, not 1"), ("arm64 Kiosk --static", "--static must come first"),
        ("--shared arm64 Kiosk", "no option --shared"), ("arm64 Kiosk /dev", "no Package.swift in /dev"),
        ("--static arm64 Kiosk", "takes no SYSROOT"),
    ])
    func aWrongCommandIsToldWhy(arguments: String, message: String) throws {
        let words = [Project.root + "/Scripts/build-device"] + arguments.split(separator: " ").map(String.init)
        let result = try Program(words, environment: ["SYSROOT": "/"]).finish()
        #expect(result.status == 2)
        #expect(result.errors.contains(message))
    }
}
