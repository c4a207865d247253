// swift-tools-version: 6.3

import PackageDescription

// SHEEN_URL is the git URL of Sheen. In a package of your own, write it here.
let sheen: String = Context.environment["SHEEN_URL"] ?? "../.."

/// For the targets that go to the device, so that a desktop build refuses some of what Embedded Swift would.
let embeddable: [SwiftSetting] = [
    .treatWarning("EmbeddedRestrictions", as: .error), .enableUpcomingFeature("MemberImportVisibility"),
]

let package: Package = Package(
    name: "Examples",
    dependencies: [.package(url: sheen, branch: "main")],
    targets: [
        .target(
            name: "KioskScene", dependencies: [.product(name: "Sheen", package: "sheen")], swiftSettings: embeddable),
        .executableTarget(name: "Kiosk", dependencies: ["KioskScene"], swiftSettings: embeddable),
        .testTarget(name: "KioskTests", dependencies: ["KioskScene"]),
        .executableTarget(name: "Installer", dependencies: [.product(name: "SheenClient", package: "sheen")]),
    ]
)
